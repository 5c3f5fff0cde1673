"""`looplab simulate`: a program's likely run, or every outcome that Node may give."""

import json
import sys
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

import simulator
from config.commands import timeline
from config.commands.refusal import refuse
from courses.viewer.document import likely_outcome, viewer_document, without_idle_files
from courses.viewer.standalone import standalone_page
from simulator import Budget, Exploration, Outcome, Program, Request, Run
from simulator.trace import BeatsSkipped, JobQueued, MessageSent, RequestSent

#: The exit code when the simulator, and not the program, ended the run.
STOPPED = 124


def simulate(
    file: Annotated[Path, typer.Argument(help="The script to run. It can require or import the files around it.")],
    every: Annotated[bool, typer.Option("--all", help="List every outcome that Node may give.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the run and its trace, or the outcomes.")] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Write the viewer as one file; with --all, for every outcome.")
    ] = None,
    env: Annotated[list[str] | None, typer.Option("--env", "-e", metavar="NAME=VALUE", help="Set a variable.")] = None,
    requests: Annotated[
        list[str] | None,
        typer.Option(
            "--request",
            "-r",
            metavar="REQUEST",
            help="Send one from outside, such as '/health' or '100ms POST :3000/sum {}'. Time counts from the listen.",
        ),
    ] = None,
    cores: Annotated[int, typer.Option(help="How many cores the simulated machine has.")] = 4,
    draw: Annotated[
        bool | None,
        typer.Option("--timeline/--no-timeline", help="Draw the threads. By default for jobs, messages, requests."),
    ] = None,
    effort: Annotated[int, typer.Option(min=1, help="With --all: search this many times the usual budget.")] = 1,
) -> None:
    """Run a program on the simulated Node 24."""
    if unreadable := [setting for setting in env or () if setting.find("=") < 1]:
        refuse(f"-e takes NAME=VALUE, not {unreadable[0]!r}.")
    if html and as_json:
        refuse("Choose one of --html and --json.")
    if html and html.suffix.lower() not in (".html", ".htm"):  # so that swapped arguments cannot overwrite the program
        refuse(f"--html takes a file name that ends in .html, not {str(html)!r}.")
    try:
        program = Program.from_path(file, dict(setting.split("=", 1) for setting in env or ()), cores)
        program = replace(program, requests=[Request.parse(text) for text in requests or ()])
    except simulator.ProgramError as error:
        refuse(str(error))
    console = Console(stderr=True, highlight=False, markup=False, emoji=False)
    if every:
        found = _explore(program, Budget(Budget().schedules * effort, Budget().fuel * effort), console)
        print(json.dumps(_exploration_json(found))) if as_json else _show_outcomes(found)
        if html:
            _write_viewer(html, program, found.outcomes, found.complete)
    elif html:
        _write_viewer(html, program, likely_outcome(program), complete=True)
    elif as_json:
        run = simulator.simulate(program)
        print(json.dumps(_run_json(run) | {"trace": json.loads(run.trace.to_json())}))
    else:
        _show_run(program, simulator.simulate(program), draw, console)


def _write_viewer(path: Path, program: Program, outcomes: Sequence[Outcome], complete: bool) -> None:
    # The file is for handing out, and the program's folder may hold anything.
    document = viewer_document(without_idle_files(program, outcomes), outcomes, complete=complete)
    try:
        path.write_text(standalone_page(program.entry, document), encoding="utf-8", errors="replace")
    except OSError as error:
        refuse(f"Cannot write {path}: {error.strerror}.")
    typer.echo(f"Wrote {path}. Open it in a browser.", err=True)


def _show_run(program: Program, run: Run, draw: bool | None, console: Console) -> None:
    """Only the program's own output goes to stdout, so that it can be compared with Node's."""
    print(run.stdout, end="", flush=True)
    print(run.stderr, end="", file=sys.stderr)
    if draw or (draw is None and any(isinstance(event, JobQueued | MessageSent | RequestSent) for event in run.trace)):
        console.print("", *timeline.draw(run.trace, console.width))
    if unsent := len(program.requests) - len(run.trace.of(RequestSent)):
        message = f"{_count(unsent, 'request')} could not be sent: the program did not listen on the port, or not yet."
        console.print(message, style="yellow", soft_wrap=True)
    if skipped := sum(event.beats for event in run.trace.of(BeatsSkipped)):
        console.print(f"To get to the end, the run left out {_count(skipped, 'beat')} of its timers.", style="yellow")
    if run.stopped:
        message = f"Stopped after {timeline.duration(run.duration)} of virtual time. {run.stopped}"
        console.print(message, style="yellow", soft_wrap=True)
    raise typer.Exit(STOPPED if run.exit_code is None else run.exit_code)


def _explore(program: Program, budget: Budget, console: Console) -> Exploration:
    with console.status("Searching") as status:

        def report(tried: int, waiting: int) -> None:
            if tried % 20 == 0:
                status.update(f"Searching: {tried:,} schedules tried, {waiting:,} more known")

        return simulator.explore(program, budget, progress=report)


def _show_outcomes(found: Exploration) -> None:
    for number, outcome in enumerate(found.outcomes, 1):
        note = " (the likely one)" if not outcome.schedule else " (rare: it takes a busy machine)" * outcome.rare
        typer.secho(f"Outcome {number}{note}", bold=True)
        for sentence in outcome.explanation:
            typer.secho(f"  {sentence}", dim=True)
        for line in outcome.stdout.splitlines():
            typer.echo(f"  | {line}")
        if problem := outcome.run.stopped or outcome.run.crash:
            typer.secho(f"  {problem}", fg="yellow")
        if outcome.exit_code:
            typer.echo(f"  Exit code {outcome.exit_code}")
        typer.echo()
    tally = f"{_count(len(found.outcomes), 'outcome')} from {_count(found.schedules, 'schedule')}."
    if found.complete:
        typer.echo(f"{tally} The search is complete.")
    else:
        others = "rare outcomes" if found.ordinary_complete else "outcomes"
        typer.secho(f"{tally} The search is not complete, so there may be other {others}.", fg="yellow")


def _count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"


def _run_json(run: Run) -> dict[str, object]:
    return {
        "stdout": run.stdout,
        "stderr": run.stderr,
        "exit_code": run.exit_code,
        "stopped": run.stopped and asdict(run.stopped),
        "crash": run.crash and asdict(run.crash),
        "duration": run.duration,
        "schedule": run.schedule,
    }


def _exploration_json(found: Exploration) -> dict[str, object]:
    outcomes = [_run_json(o.run) | {"rare": o.rare, "explanation": o.explanation} for o in found.outcomes]
    return {"complete": found.complete, "schedules": found.schedules, "outcomes": outcomes}
