"""Collects what happens, cheaply, and turns it into a trace only if someone asks."""

import re
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter
from typing import Any

from simulator.program import ROOT
from simulator.trace import (
    Cancelled,
    Event,
    Finished,
    Frame,
    JobFinished,
    JobStarted,
    Phase,
    Printed,
    Queue,
    Queued,
    Started,
    Trace,
)

# guest/core/stack.js lets no bracket or newline into a function's name.
_FRAME = re.compile(rf"^ *at (?:([^(\n]*) \()?{ROOT}/(.*):([0-9]{{1,9}}):[0-9]{{1,9}}\)?$", re.MULTILINE)
_LONGEST_STACK = 8000
_ABOUT_A_TASK = (Queued, Started, Finished, Cancelled)


def frames(stack: str) -> tuple[Frame, ...]:
    """The program's own frames, from a stack as the guest writes it."""
    return _frames(stack[:_LONGEST_STACK])


@lru_cache(maxsize=1024)
def _frames(stack: str) -> tuple[Frame, ...]:
    found = _FRAME.findall(stack)
    return tuple(Frame(file, int(line), "" if name.startswith("<") else name) for name, file, line in found)


def place(stack: str) -> Frame | None:
    return next(iter(frames(stack)), None)


@dataclass(slots=True, eq=False)
class Task:
    """Work that waits in a queue. A promise job learns its `api` and `stack` only when it runs."""

    id: int
    queue: Queue
    api: str
    stack: str
    #: The guest's name for the callback.
    handle: int = 0
    delay_ms: int | None = None
    #: The thread that it comes from.
    thread: int = 0
    #: One of our own promise jobs, which the trace leaves out.
    hidden: bool = False

    def __str__(self) -> str:
        return describe(self.api if self.delay_ms is None else f"{self.delay_ms} ms timer", self.stack, self.thread)


def describe(what: str, stack: str, thread: int = 0) -> str:
    """Name something for a student: "the stat from line 3 of main.js", "worker 1's exit"."""
    owner, at = f"worker {thread}'s" if thread else "the", place(stack)
    return f"{owner} {what} from line {at.line} of {at.file}" if at else f"{owner} {what}"


#: time, event class, thread, turn, phase, running task, stack, the class's own fields
Record = list[Any]


def build_trace(records: list[Record], start: int, end: int) -> Trace:
    """Threads run ahead of each other, so their records are merged, and cut off where the process ended."""
    events: list[Event] = []
    positions: dict[int, tuple[int, Phase]] = {}
    for time, kind, thread, turn, phase, running, stack, fields in sorted(records, key=itemgetter(0)):
        if time > end:
            break
        if kind is JobStarted or kind is JobFinished:  # noted when their loop had already run ahead
            turn, phase = positions.get(thread, (turn, phase))
        elif kind is not Queued:
            positions[thread] = turn, phase
        if kind in _ABOUT_A_TASK:
            task = fields[0]
            if task.hidden:
                continue
            if kind is Queued:
                stack, fields = task.stack, (task.id, task.queue, task.api, task.delay_ms)
            elif kind is Started:
                stack, fields = task.stack, (task.id, task.queue)
            else:
                fields = (task.id,)
        elif kind is Printed and fields[2]:
            fields = (*fields[:2], fields[2].id)
        cause = running.id if running and not running.hidden else None
        events.append(kind(time - start, thread, turn, phase, cause, frames(stack), *fields))
    return Trace(events)
