"""The one JSON document that the viewer reads. What a student must not see is left out here, not in the browser."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from courses.viewer.withholding import Screen
from grader.material import Material
from simulator import Outcome, Program, Trace, simulate, spans
from simulator.trace import Event, ProcessCreated, RequestSent, WorkerCreated

VERSION = 1
#: Characters of JSON for one run's events: some 50,000 of them. A program that never stops makes many more.
ROOM = 8_000_000
_BATCH = 500

Json = dict[str, Any]


def viewer_document(
    program: Program,
    outcomes: Sequence[Outcome],
    *,
    complete: bool = True,
    material: Material | None = None,
    public: Iterable[str] = (),
    step: int | None = None,
    cut: bool = False,
    answer: Sequence[str] | None = None,
    room: int = ROOM,
) -> Json:
    """The viewer opens on the first outcome, at `step`, which is an index into its trace.

    `complete` is false if the program may have other outcomes. An exercise's `material` says which files to withhold,
    and `public` is text that may be shown although they hold it. With `cut`, nothing past `step` is included, nor any
    other outcome. `answer` is the student's lines, to stand beside the real output.
    """
    if not outcomes:
        raise ValueError("The viewer needs at least one outcome.")
    if step is not None and not 0 <= step < len(outcomes[0].run.trace):
        raise ValueError(f"The first outcome has no step {step}.")
    screen = Screen(program, material, [*public, *(answer or ())])
    if not cut:
        runs = [_whole_run(program, outcome, screen, room) for outcome in outcomes]
    elif step is None:
        raise ValueError("A document can only be cut at a step.")
    else:
        runs = [_run(outcomes[0].run.trace[: step + 1], screen, room)]
    names = sorted(program.files.keys() - screen.hidden, key=lambda name: (name != program.entry, name))
    return {
        "version": VERSION,
        "files": [{"name": name, "text": program.files[name]} for name in names],
        "runs": runs,
        "complete": complete or cut,
        "step": step,
        "cut": cut,
        "answer": None if answer is None else list(answer),
    }


def likely_outcome(program: Program) -> list[Outcome]:
    """The outcomes for a document that shows only the likely run."""
    return [Outcome(simulate(program), rare=False, explanation=())]


def without_idle_files(program: Program, outcomes: Iterable[Outcome]) -> Program:
    """The program with only the files that some step points into."""
    used = {program.entry}
    for outcome in outcomes:
        used.update(frame.file for event in outcome.run.trace for frame in event.stack)
        used.update(event.file for event in outcome.run.trace if isinstance(event, WorkerCreated | ProcessCreated))
    return replace(program, files={name: text for name, text in program.files.items() if name in used})


def _whole_run(program: Program, outcome: Outcome, screen: Screen, room: int) -> Json:
    return _run(outcome.run.trace, screen, room) | {
        "rare": outcome.rare,
        "explanation": [screen.text(sentence) for sentence in outcome.explanation],
        "ending": screen.ending(outcome.run),
        "unsent": len(program.requests) - len(outcome.run.trace.of(RequestSent)),
    }


def _run(events: Sequence[Event], screen: Screen, room: int) -> Json:
    rows = [screen.event(row) for row in _rows(events, room)]
    trace = json.loads(Trace([]).to_json()) | {"events": rows}
    shown = {"trace": trace, "omitted": len(events) - len(rows), "delays": _delays(Trace(events[: len(rows)]))}
    return shown | {"rare": False, "explanation": [], "ending": None, "unsent": 0}


def _delays(trace: Trace) -> list[Json]:
    """The loop delay of each process that has begun."""
    begun = {event.thread for event in trace}
    return [
        {"thread": thread, "samples": [[each.time, each.delay] for each in spans.loop_delay(trace, thread)]}
        for thread in sorted(begun.intersection(spans.processes(trace).values()))
    ]


def _rows(events: Sequence[Event], room: int) -> Iterator[Json]:
    for start in range(0, len(events), _BATCH):
        text = Trace(events[start : start + _BATCH]).to_json()
        yield from json.loads(text)["events"]
        room -= len(text)
        if room <= 0:
            return
