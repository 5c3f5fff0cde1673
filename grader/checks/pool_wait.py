"""max_pool_wait_ms, and what to say of any call that waits for a pool thread."""

from collections import Counter

from pydantic import Field

from grader.checks.base import Evidence, failure
from grader.checks.limits import Limit
from grader.misconceptions import Misconception
from grader.outcomes import MS
from grader.pool_calls import runs_at, trips_by_call
from grader.verdict import Feedback
from simulator.program import Program
from simulator.results import Run
from simulator.spans import Job, jobs


class PoolWait(Limit):
    max_pool_wait_ms: float = Field(ge=0, description="How long a call may wait for a thread, over all its trips.")

    @property
    def limit(self) -> float:
        return self.max_pool_wait_ms

    @property
    def usual_sentence(self) -> str:
        call = "call" if self.of == "*" else f"{self.of} call"
        return f"No {call} waits more than {self.limit:g} ms for a pool thread{self.scope}."

    def observe(self, run: Run) -> float:
        return max((wait_for_threads(trips, run) for trips in self._calls(run)), default=0) / MS

    def excess(self, run: Run, evidence: Evidence) -> Feedback:
        trips = next(each for each in self._calls(run) if wait_for_threads(each, run) > self.limit * MS)
        return held_up(trips, run, evidence)

    def _calls(self, run: Run) -> list[list[Job]]:
        return [trips for trips in trips_by_call(run.trace) if self.covers(trips[0].queued, trips[0].queued.api)]


def wait_for_threads(trips: list[Job], run: Run) -> int:
    return sum(_wait(trip, run) for trip in trips)


def held_up(trips: list[Job], run: Run, evidence: Evidence) -> Feedback:
    """Says how long a call waits, and behind what."""
    worst = max(trips, key=lambda trip: _wait(trip, run))
    queued, middle = worst.queued, worst.queued.time + _wait(worst, run) // 2
    running = [job for job in jobs(run.trace) if runs_at(job, middle)]
    holders = " and ".join(f"{n} \u00d7 {api}" for api, n in Counter(job.queued.api for job in running).items())
    waited = wait_for_threads(trips, run) / MS
    message = f"{queued.api}{evidence.quote.place(queued.stack)} waits {waited:,.0f} ms for a pool thread."
    why = f"Meanwhile the pool is running {holders}. It has one queue, and no call can jump it."
    return failure(run, queued, message, why, tag=_belief(worst, running, evidence.program))


def _belief(waiting: Job, running: list[Job], program: Program) -> Misconception | None:
    if any(job.queued.thread != waiting.queued.thread for job in running):
        return Misconception.POOL_PER_WORKER
    if any("UV_THREADPOOL_SIZE" in program.files[name] for name in program.files.keys() - program.protected):
        return None if program.pool_size else Misconception.POOL_RESIZES
    return Misconception.POOL_UNBOUNDED


def _wait(job: Job, run: Run) -> int:
    return (job.started.time if job.started else run.duration) - job.queued.time
