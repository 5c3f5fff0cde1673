"""`looplab verify`: checks exercises before students meet them."""

import json
import os
import shutil
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from functools import partial
from multiprocessing import get_context
from operator import call
from pathlib import Path
from subprocess import SubprocessError
from typing import Annotated

import typer

import grader
from config.commands.refusal import refuse
from courses.folders import BUILT_IN_FOLDER
from courses.playground.catalogue import Example, examples
from grader.node_process import node_version
from grader.real_node import NOT_COMPARED, SIMULATED_VERSION, compare_with_node
from grader.verification import SAMPLES

#: A process takes about as long to start as this many exercises take to check.
_WORTH_A_PROCESS = 4


def verify(
    directory: Annotated[
        Path | None, typer.Argument(help="An exercise, or a tree of them. By default, the built-in course.")
    ] = None,
    node: Annotated[
        str | None, typer.Option(metavar="PATH", help="Also run the programs on this Node 24, with no sandbox.")
    ] = None,
    samples: Annotated[int, typer.Option(min=1, max=1000, help="How many variants to try.")] = SAMPLES,
    jobs: Annotated[int | None, typer.Option(min=1, max=64, help="Processes to use. By default, one a core.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Check that solutions pass and that starters and wrong answers fail. Exits with 1 on any problem."""
    root = directory or BUILT_IN_FOLDER
    folders = grader.find_exercises(root)
    if not folders:
        refuse(f"There is no exercise.yaml in or under {root}.")
    executable = None if node is None else _find_node(node)

    checks: dict[str, Callable[[], grader.Report]] = {}
    for folder in folders:
        name = folder.resolve().name if folder == root else folder.relative_to(root).as_posix()
        checks[name] = partial(_report, folder, executable, samples)
    for example in examples().values():
        if executable and (directory is None or example.folder.is_relative_to(root.resolve())):
            checks[f"examples/{example.slug}"] = partial(_compare_example, example, executable)

    reports: dict[str, grader.Report] = {}
    for name, report in zip(checks, _perform(list(checks.values()), jobs), strict=True):
        reports[name] = report
        if not as_json:
            _print(name, report)

    sound = sum(report.ok for report in reports.values())
    if as_json:
        exercises = [{"path": name, "ok": report.ok, **asdict(report)} for name, report in reports.items()]
        typer.echo(json.dumps({"ok": sound == len(reports), "exercises": exercises}))
    else:
        typer.echo(f"\n{sound} of {len(reports)} verified{', also against real Node' if executable else ''}.")
        if left_out := sum(NOT_COMPARED in note for report in reports.values() for note in report.notes):
            typer.echo(f"Programs that could not be compared with Node: {left_out}. The notes say which, and why.")
    if sound < len(reports):
        raise typer.Exit(1)


def _perform(checks: list[Callable[[], grader.Report]], jobs: int | None) -> Iterator[grader.Report]:
    jobs = jobs or min(os.cpu_count() or 1, len(checks) // _WORTH_A_PROCESS)
    if jobs <= 1:
        yield from map(call, checks)
        return
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        yield from pool.map(call, checks)


def _report(folder: Path, node: Path | None, samples: int) -> grader.Report:
    try:
        return grader.verify(grader.Exercise.from_folder(folder), node, samples)
    except grader.ExerciseError as error:
        return grader.Report(error.problems)


def _compare_example(example: Example, node: Path) -> grader.Report:
    programs = enumerate((setup.to_program() for setup in example.experiment.setups), 1)
    return sum((compare_with_node(node, f"Program {number}", each) for number, each in programs), grader.Report())


def _print(name: str, report: grader.Report) -> None:
    typer.echo(f"{typer.style('ok  ', fg='green') if report.ok else typer.style('FAIL', fg='red')}  {name}")
    for line in (*report.problems, *(f"note: {note}" for note in report.notes)):
        typer.echo(f"      {line}")


def _find_node(command: str) -> Path:
    node = Path(shutil.which(command) or command).absolute()
    try:
        version = node_version(node)
    except (OSError, SubprocessError):
        refuse(f"Cannot run {command}. Give --node the path of a Node 24 executable.")
    if not version.startswith(SIMULATED_VERSION):
        typer.echo(f"Warning: {command} is not Node 24, so it may order some work differently.", err=True)
    return node
