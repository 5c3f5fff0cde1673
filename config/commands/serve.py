from typing import Annotated

import typer

from config.commands.problems import setup_problems


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free port.")] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on. Others need LOOPLAB_URL.")] = "127.0.0.1",
) -> None:
    """Run the site and its Celery worker. Data is kept in LOOPLAB_DATA."""
    from config import server

    with setup_problems():
        server.run(host, port)
