"""`looplab roster`: a roster file, read exactly as the site's import would."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from config.commands.refusal import refuse

if TYPE_CHECKING:
    from courses.roster.reading import Reading

_SHOWN = ("name", "email", "student_id", "section")


def roster(
    file: Annotated[Path, typer.Argument(help="CSV, XLSX or a list of addresses.", exists=True, dir_okay=False)],
    as_json: Annotated[bool, typer.Option("--json", help="Print the students as JSON.")] = False,
    encoding: Annotated[str, typer.Option(help="Of a text file, such as cp1252.")] = "utf-8-sig",
    column: Annotated[
        list[str] | None, typer.Option(metavar="FIELD=NUMBER", help="Where a field is, such as student_id=3.")
    ] = None,
) -> None:
    """Show how a roster file is read, changing nothing. Lines that are left out go to stderr."""
    from courses.roster.entries import RosterError
    from courses.roster.reading import read_roster
    from courses.roster.tables import MAX_BYTES

    try:
        with file.open("rb") as stream:
            reading = read_roster(stream.read(MAX_BYTES + 1), encoding, dict(map(_chosen, column or [])))
        _warn(reading)
        if not reading.entries:
            raise RosterError("No student was found. Each needs an address, a student ID or a login.")
    except RosterError as error:
        refuse(f"{file}: {error}")
    students = [{field: getattr(entry, field) or None for field in _SHOWN} for entry in reading.entries]
    if as_json:
        typer.echo(json.dumps(students, ensure_ascii=False, indent=1))
    else:
        _print_table(students)


def _chosen(option: str) -> tuple[str, int]:
    from courses.roster.columns import FIELDS

    field, _, number = option.partition("=")
    if field not in FIELDS or not number.isdecimal() or int(number) < 1:
        raise typer.BadParameter(f"use a number from 1 and one of {', '.join(FIELDS)}.", param_hint="--column")
    return field, int(number) - 1


def _warn(reading: "Reading") -> None:
    if reading.sheet:
        typer.echo(f"Only the sheet “{reading.sheet}” is read.", err=True)
    if reading.unread_titles:
        typer.echo(f"Columns not read (see --column): {', '.join(reading.unread_titles)}.", err=True)
    for problem in reading.problems:
        typer.echo(str(problem), err=True)


def _print_table(students: list[dict[str, str | None]]) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    table = Table(*(Column(field, overflow="fold") for field in _SHOWN), box=None, pad_edge=False)
    for student in students:
        table.add_row(*student.values())
    Console(markup=False, emoji=False, highlight=False).print(table)
