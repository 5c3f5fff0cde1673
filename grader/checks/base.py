"""What every check on code has: a weight, a sentence for the student, and a scope."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import ClassVar, Literal

from pydantic import Field

from grader.document import Fields
from grader.fences import Fences
from grader.fields import Text, Weight
from grader.misconceptions import Misconception
from grader.outcomes import MS
from grader.pool_calls import is_named
from grader.quoting import Quoter
from grader.verdict import Feedback, Mark, Replay
from simulator.program import Program
from simulator.requests import Request
from simulator.results import Exploration, Run
from simulator.spans import Exchange, exchanges
from simulator.trace import Event, RequestSent


@dataclass(frozen=True)
class Evidence:
    """What an answer's runs in one scenario are judged with."""

    program: Program  # the answer's
    solution: Exploration
    fences: Fences
    quote: Quoter


class Check(Fields, ABC):
    weight: Weight = 1
    says: Text | None = Field(default=None, description="The sentence that students see, in place of the usual one.")
    misconception: Misconception | None = Field(default=None, description="What failing this check suggests.")
    scenarios: tuple[Text, ...] = Field(default=(), description="Apply it only in these.")
    of: Text = Field(default="*", description="Count only this API (`fs`, `*Sync`), route, or such printed lines.")
    thread: Literal["main", "worker"] | None = Field(default=None, description="Count only what this thread does.")
    from_ms: float = Field(default=0, ge=0, description="Count only what happens from this virtual time on.")
    until_ms: float | None = Field(default=None, ge=0)

    #: Otherwise it is judged on the likely schedule alone.
    on_every_schedule: ClassVar[bool] = True
    #: Doing nothing fails it. While such a check fails, those that doing nothing would pass earn no credit.
    demands_work: ClassVar[bool] = False

    @property
    def sentence(self) -> str:
        return self.says or self.usual_sentence

    @property
    def is_about_requests(self) -> bool:
        """Then `of` is a route."""
        return False

    @property
    @abstractmethod
    def usual_sentence(self) -> str: ...

    @abstractmethod
    def observe(self, run: Run) -> Hashable:
        """All that the check sees of a run. Runs that are alike in this are judged once."""

    @abstractmethod
    def fault(self, run: Run, evidence: Evidence) -> Feedback | None:
        """Why the run fails the check, if it does."""

    def covers(self, event: Event, name: str | None = None, *, in_worker: bool = False) -> bool:
        on_thread = self.thread is None or (self.thread == "worker") == bool(event.thread or in_worker)
        return on_thread and self.overlaps(event.time, event.time) and (name is None or is_named(name, self.of))

    def covers_route(self, request: Request | RequestSent) -> bool:
        route = request.path.partition("?")[0]
        return fnmatchcase(route, self.of) or fnmatchcase(f"{request.method} {route}", self.of)

    def exchanges(self, run: Run) -> list[Exchange]:
        in_period = (each for each in exchanges(run.trace) if self.overlaps(each.sent.time, each.sent.time))
        return [each for each in in_period if self.covers_route(each.sent)]

    def overlaps(self, start: int, end: int) -> bool:
        return end >= self.from_ms * MS and (self.until_ms is None or start <= self.until_ms * MS)

    @property
    def scope(self) -> str:
        """Ends a sentence."""
        thread = {None: "", "main": " on the main thread", "worker": " in a worker"}[self.thread]
        start = f" from {self.from_ms:g} ms" if self.from_ms else ""
        return thread + start + ("" if self.until_ms is None else f" until {self.until_ms:g} ms")


def failure(run: Run, event: Event | None, message: str, *why: str, tag: Misconception | None = None) -> Feedback:
    """`event` is the first wrong step; by default, the run's last."""
    index = next((index for index, each in enumerate(run.trace) if each is event), len(run.trace) - 1)
    return Feedback(Mark.FAIL, message, why, replay=Replay(run.schedule, index), misconception=tag)


def unsent(check: Check, run: Run, evidence: Evidence) -> Feedback | None:
    """A request that found no server leaves nothing in the trace, and must not pass for that reason."""
    sent = {event.request for event in run.trace.of(RequestSent)}
    for index, request in enumerate(evidence.program.requests):
        if index not in sent and check.covers_route(request):
            name = evidence.quote.text(f"{request.method} {request.path}")
            port = f" on port {request.port}" if request.port else ""
            return failure(run, None, f"{name} is never answered: your code is not listening{port} when it is due.")
    return None
