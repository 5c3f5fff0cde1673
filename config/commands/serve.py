from enum import StrEnum
from typing import Annotated

import typer

from config.commands.problems import setup_problems


class Part(StrEnum):
    WEB = "web"
    WORKER = "worker"
    PLAYGROUND = "playground"
    SWEEPER = "sweeper"


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free port.")] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on. Others need LOOPLAB_URL.")] = "127.0.0.1",
    only: Annotated[Part | None, typer.Option(help="Run one service, for systemd or a container.")] = None,
) -> None:
    """Run the site and its Celery worker. Data is kept in LOOPLAB_DATA."""
    from config import server

    with setup_problems():
        if only:
            server.become(only, host, port)
        else:
            server.run(host, port)
