"""The max_ checks: what is measured on the likely run must stay within a limit. Here are those that count."""

from abc import abstractmethod
from typing import ClassVar

from pydantic import Field

from grader.checks.base import Check, Evidence, failure
from grader.fences import GUARD
from grader.misconceptions import Misconception
from grader.verdict import Feedback
from simulator.results import Run
from simulator.trace import MessageSent, WorkerCreated


class Limit(Check):
    on_every_schedule: ClassVar = False
    #: What it measures differs from machine to machine, so the solution and the starter must be far from the limit.
    needs_margin: ClassVar[bool] = True
    unit: ClassVar[str] = "ms"

    @property
    @abstractmethod
    def limit(self) -> float: ...

    @abstractmethod
    def observe(self, run: Run) -> float: ...

    @abstractmethod
    def excess(self, run: Run, evidence: Evidence) -> Feedback: ...

    def fault(self, run: Run, evidence: Evidence) -> Feedback | None:
        return self.excess(run, evidence) if self.observe(run) > self.limit else None


class BytesCopied(Limit):
    max_bytes_copied: int = Field(ge=0, description="In all: by messages, and by copies of 4 KB or more in a thread.")

    needs_margin: ClassVar = False

    @property
    def limit(self) -> float:
        return self.max_bytes_copied

    @property
    def usual_sentence(self) -> str:
        return f"At most {self.max_bytes_copied:,} bytes are copied{self.scope}."

    def observe(self, run: Run) -> float:
        return sum(each.copied for each in self._copies(run))

    def excess(self, run: Run, evidence: Evidence) -> Feedback:
        largest = max(self._copies(run), key=lambda each: each.copied)
        place = evidence.quote.place(largest.stack)
        if largest.place and largest.place.file == GUARD:
            why = f"The largest copy is made inside a thread{place}. Moving a copy saves nothing."
        else:
            why = (
                f"The largest copy is {largest.api}{place}, of {largest.copied:,} bytes. A buffer is copied whole, "
                "even for a small view of it, unless it is shared or in the transfer list."
            )
        return failure(run, largest, f"Your code copies {self.observe(run):,.0f} bytes.", why)

    def _copies(self, run: Run) -> list[MessageSent]:
        return [each for each in run.trace.of(MessageSent) if self.covers(each, each.api)]


class Workers(Limit):
    max_workers: int = Field(ge=0, description="How many workers may be started, in all.")

    needs_margin: ClassVar = False

    @property
    def limit(self) -> float:
        return self.max_workers

    @property
    def usual_sentence(self) -> str:
        most = f"at most {self.max_workers}" if self.max_workers else "no"
        return f"Your code starts {most} worker{'s' * (self.max_workers != 1)}{self.scope}."

    def observe(self, run: Run) -> float:
        return len(self._created(run))

    def excess(self, run: Run, evidence: Evidence) -> Feedback:
        created = self._created(run)
        extra = created[self.max_workers]
        message = (
            f"Your code starts {len(created)} worker{'s' * (len(created) > 1)}{evidence.quote.place(extra.stack)}."
        )
        advice = "One worker can take task after task." if self.max_workers else "This job needs none."
        why = f"Each is a new isolate, which takes time to start. {advice}"
        return failure(run, extra, message, why, tag=Misconception.WORKER_FOR_IO)

    def _created(self, run: Run) -> list[WorkerCreated]:
        return [each for each in run.trace.of(WorkerCreated) if self.covers(each, each.file)]
