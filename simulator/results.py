"""What the simulator answers."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from simulator.trace import Frame, Trace

#: Plain data that replays a run: pairs of (which moment, its time in nanoseconds). Empty for the likely run.
Schedule = tuple[tuple[int, int], ...]


class ProgramError(ValueError):
    """The files or settings do not make a program. The message is for the user."""


class SimulatorError(RuntimeError):
    """The simulator failed. This is our fault, never the program's."""


class StopReason(StrEnum):
    FUEL = "fuel"  # too much computation
    ENDLESS = "endless"  # a loop that can never end, or a queue that never empties
    MEMORY = "memory"
    OUTPUT = "output"
    EVENTS = "events"  # too many callbacks
    THREADS = "threads"
    HOST_WORK = "host-work"  # too much hashing or compression
    DEADLOCK = "deadlock"
    IDLE = "idle"  # nothing is left to do, but something keeps the process alive
    HORIZON = "horizon"  # a server or a heartbeat would go on for ever
    UNSUPPORTED = "unsupported"  # a part of Node that is not simulated


@dataclass(frozen=True)
class Stop:
    """Why the simulator ended a run that Node would have continued."""

    reason: StopReason
    message: str  # for a student
    place: Frame | None = None

    def __str__(self) -> str:
        return _at(self.message, self.place)


@dataclass(frozen=True)
class Crash:
    """The uncaught error that ended the process. Syntax errors and missing modules are among them."""

    name: str
    message: str
    place: Frame | None = None

    def __str__(self) -> str:
        return _at(f"{self.name}: {self.message}", self.place)


def _at(text: str, place: Frame | None) -> str:
    return f"{text} ({place.file}, line {place.line})" if place else text


@dataclass(frozen=True)
class Run:
    stdout: str
    stderr: str
    exit_code: int | None  # None if stopped
    stopped: Stop | None
    crash: Crash | None
    duration: int  # virtual nanoseconds
    schedule: Schedule
    _build_trace: Callable[[], Trace] = field(repr=False, compare=False)

    @cached_property
    def trace(self) -> Trace:
        return self._build_trace()


@dataclass(frozen=True)
class Budget:
    """How far a search may go. It counts work, never seconds, so results are the same on every machine."""

    schedules: int = 400
    fuel: int = 12_000_000_000  # over all schedules; about a second of CPU
    #: More, only for other orders of a few accesses to shared memory, where a fault takes many steps to reach.
    interleaving_fuel: int = 0


@dataclass(frozen=True)
class Outcome:
    """One thing that the program can do, with the simplest run that does it."""

    run: Run
    rare: bool  # it takes a busy machine
    explanation: tuple[str, ...]  # where it departs from the likely run; empty for that run

    @property
    def stdout(self) -> str:
        return self.run.stdout

    @property
    def exit_code(self) -> int | None:
        return self.run.exit_code

    @property
    def schedule(self) -> Schedule:
        return self.run.schedule


@dataclass(frozen=True)
class Exploration:
    outcomes: tuple[Outcome, ...]  # the likely one first, rare ones last
    complete: bool  # nothing was left out
    ordinary_complete: bool  # nothing was left out, unless it is rare
    schedules: int  # how many were run


class Possibility(StrEnum):
    YES = "yes"
    NO = "no"
    UNDECIDED = "undecided"  # the budget ran out


@dataclass(frozen=True)
class Match:
    """The answer to "can this program print these lines?"."""

    possible: Possibility
    closest: Outcome  # the run that prints them, or else the longest prefix of them
    matched: int  # how many leading lines `closest` prints as asked
    schedules: int
