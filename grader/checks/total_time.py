"""max_total_ms: how long the run takes, and what it spends that time waiting for."""

from collections import Counter
from operator import itemgetter

from pydantic import Field

from grader.causes import DRAINED
from grader.checks.base import Evidence, failure
from grader.checks.limits import Limit
from grader.misconceptions import Misconception
from grader.outcomes import MS
from grader.pool_calls import runs_at
from grader.quoting import Quoter
from grader.verdict import Feedback
from simulator.results import Run
from simulator.spans import jobs
from simulator.trace import Frame, Queue, Queued, Started


class TotalTime(Limit):
    max_total_ms: float = Field(
        ge=0, description="How long the run may take; with `of`, until the last such call ends."
    )

    @property
    def limit(self) -> float:
        return self.max_total_ms

    @property
    def usual_sentence(self) -> str:
        subject = "The program ends" if self.of == "*" else f"Every {self.of} call ends"
        return f"{subject} within {self.limit:g} ms{self.scope}."

    def observe(self, run: Run) -> float:
        if self.of == "*":
            return run.duration / MS
        own = (job for job in jobs(run.trace) if self.covers(job.queued, job.queued.api))
        return max((job.finished.time if job.finished else run.duration for job in own), default=0) / MS

    def excess(self, run: Run, evidence: Evidence) -> Feedback:
        late = next((event for event in run.trace if event.time > self.limit * MS), None)
        message = f"It takes {self.observe(run):,.0f} ms."
        if self.of == "*" and (timers := _timers_to_blame(run, evidence.quote)):
            return failure(run, late, message, timers)
        every, cores = jobs(run.trace), evidence.program.cores
        starts = [job.started.time for job in every if job.started][:100]
        most = max((sum(runs_at(job, time) for job in every) for time in starts), default=0)
        if not most:
            return failure(run, late, message)
        why = f"At most {most} pool job{'s' * (most > 1)} ran at once, on {cores} core{'s' * (cores > 1)}."
        return failure(run, late, message, why, tag=Misconception.POOL_RUNS_JS if most > max(cores, 4) else None)


def _timers_to_blame(run: Run, quote: Quoter) -> str | None:
    """Names the timers that lead to the run's last callback, if waiting for them is most of the run."""
    starts = run.trace.of(Started)
    firings = Counter(each.task for each in starts)
    queuings: dict[int | None, Queued] = {each.task: each for each in reversed(run.trace.of(Queued))}
    last = next((each.task for each in reversed(starts) if each.queue not in (*DRAINED, Queue.PROCESS)), None)
    waits: list[tuple[int, Queued]] = []
    while link := queuings.pop(last, None):
        if link.delay_ms:
            waits.append((link.delay_ms * firings[link.task], link))
        last = link.cause
    if sum(wait for wait, _ in waits) * MS * 2 <= run.duration:
        return None
    by_place: Counter[Frame | None] = Counter()
    for wait, link in waits:
        by_place[link.place] += wait
    ((place, total),) = by_place.most_common(1)
    own = [(wait, link) for wait, link in waits if link.place == place]
    longest, timer = max(own, key=itemgetter(0))
    where = quote.place(timer.stack)
    if longest * 2 <= total:
        return f"It waits {total:,} ms for {len(own)} timers in a row{where}, each set after the last has fired."
    until = "fires" if firings[timer.task] == 1 else f"has fired {firings[timer.task]:,} times"
    return f"A timer of {timer.delay_ms:,} ms{where} keeps the process alive until it {until}."
