"""pool-timeline: the student works out where and when the thread pool runs each call."""

from dataclasses import dataclass
from typing import ClassVar

from grader.blanks import Blank, Question


@dataclass(frozen=True)
class PoolCall:
    """A call that uses the pool. Each blank is None unless it is asked; `thread` and `wave` are asked together."""

    id: str  # "A", "B"
    api: str
    parameters: str
    place: str  # "main.js, line 4"; empty if that is hidden
    cost_ms: float  # on a free core, over all its trips
    trips: int
    thread: Blank | None = None  # options "1" to the pool's size. The threads are alike, so any numbering is right
    wave: Blank | None = None  # options from "1": it is its thread's first job, its second, and so on
    start: Blank | None = None  # in ms
    callback: Blank | None = None  # in ms


@dataclass(frozen=True)
class TimelineQuestion(Question):
    kind: ClassVar[str] = "pool-timeline"

    calls: tuple[PoolCall, ...]  # in the order of their lines; those of one line in the order they are made
    pool_size: int
    tolerance_ms: float  # how far off a time may be
    smallest_pool: Blank | None = None  # its label states the deadline

    @property
    def blanks(self) -> tuple[Blank, ...]:
        of_calls = (blank for call in self.calls for blank in (call.thread, call.wave, call.start, call.callback))
        return tuple(filter(None, (*of_calls, self.smallest_pool)))
