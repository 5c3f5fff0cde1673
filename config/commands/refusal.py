"""How a command turns down input that it cannot use."""

from typing import NoReturn

import typer


def refuse(reason: str) -> NoReturn:
    typer.echo(reason, err=True)
    raise typer.Exit(2)
