"""The max_ checks: what is measured on the likely run must stay within a limit."""

from abc import abstractmethod
from collections import Counter
from dataclasses import dataclass, field
from typing import ClassVar

from pydantic import Field

from grader.checks.base import Check, Evidence, failure
from grader.explain import SOURCES
from grader.fences import GUARD
from grader.misconceptions import Misconception
from grader.outcomes import MS
from grader.pool_calls import trips_by_call
from grader.verdict import Feedback
from simulator.results import Run
from simulator.spans import Job, jobs
from simulator.trace import Blocked, Exited, Finished, MessageSent, Phase, Queue, Started, Worked, WorkerCreated

_MANY_TASKS = 20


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
        return max((sum(_wait(trip, run) for trip in trips) for trips in self._calls(run)), default=0) / MS

    def excess(self, run: Run, evidence: Evidence) -> Feedback:
        trips = next(each for each in self._calls(run) if sum(_wait(trip, run) for trip in each) > self.limit * MS)
        worst = max(trips, key=lambda trip: _wait(trip, run))
        queued, middle = worst.queued, worst.queued.time + _wait(worst, run) // 2
        running = [job for job in jobs(run.trace) if job.started and job.started.time <= middle < _end(job, run)]
        holders = " and ".join(f"{n} \u00d7 {api}" for api, n in Counter(job.queued.api for job in running).items())
        waited = sum(_wait(trip, run) for trip in trips) / MS
        message = f"{queued.api}{evidence.quote.place(queued.stack)} waits {waited:,.0f} ms for a pool thread."
        why = f"Meanwhile the pool is running {holders}. It has one queue, and no call can jump it."
        return failure(run, queued, message, why, tag=self._belief(worst, running, evidence))

    def _calls(self, run: Run) -> list[list[Job]]:
        return [trips for trips in trips_by_call(run.trace) if self.covers(trips[0].queued, trips[0].queued.api)]

    def _belief(self, waiting: Job, running: list[Job], evidence: Evidence) -> Misconception | None:
        if any(job.queued.thread != waiting.queued.thread for job in running):
            return Misconception.POOL_PER_WORKER
        program = evidence.program
        resizes = any("UV_THREADPOOL_SIZE" in program.files[name] for name in program.files.keys() - program.protected)
        if resizes:
            return None if program.pool_size else Misconception.POOL_RESIZES
        return Misconception.POOL_UNBOUNDED


def _wait(job: Job, run: Run) -> int:
    return (job.started.time if job.started else run.duration) - job.queued.time


def _end(job: Job, run: Run) -> int:
    return job.finished.time if job.finished else run.duration


@dataclass
class _Stretch:
    """The tasks that one thread runs in one phase of one turn, during which nothing else can get in."""

    tasks: list[Started] = field(default_factory=list)
    work: list[Worked | Blocked] = field(default_factory=list)
    busy: int = 0


class LoopBlock(Limit):
    max_loop_block_ms: float = Field(ge=0, description="How long one phase of the loop may keep its thread busy.")

    @property
    def limit(self) -> float:
        return self.max_loop_block_ms

    @property
    def usual_sentence(self) -> str:
        return f"The event loop is never blocked for more than {self.limit:g} ms{self.scope}."

    def observe(self, run: Run) -> float:
        return max((each.busy for each in self._stretches(run)), default=0) / MS

    def excess(self, run: Run, evidence: Evidence) -> Feedback:
        stretch = next(each for each in self._stretches(run) if each.busy > self.limit * MS)
        first, quote = stretch.tasks[0], evidence.quote
        origin = SOURCES[first.queue] + quote.place(first.stack)
        message = f"The loop is blocked for {stretch.busy / MS:,.0f} ms, starting with {origin}."
        why, queues = [], Counter(task.queue for task in stretch.tasks)
        heaviest = max(
            stretch.work, key=lambda each: each.cost if isinstance(each, Worked) else stretch.busy, default=None
        )
        if heaviest:
            what = work_name(heaviest.api) if isinstance(heaviest, Worked) else "Atomics.wait"
            why.append(f"The longest step is {what}{quote.place(heaviest.stack)}.")
        culprit = next((task for task in stretch.tasks if heaviest and task.task == heaviest.cause), first)
        tag = {Queue.TICK: Misconception.TICK_NEXT_TURN, Queue.MICROTASK: Misconception.ASYNC_IS_PARALLEL}.get(
            culprit.queue
        )
        if tag or queues[Queue.TICK] + queues[Queue.MICROTASK] > _MANY_TASKS:
            why.append("Ticks and microtasks run before the loop goes on, so they let no timer or I/O in.")
        elif len(stretch.tasks) > _MANY_TASKS:
            why.append(f"{len(stretch.tasks)} callbacks were all ready at once, so one phase ran them all.")
        return failure(run, heaviest or first, message, *why, tag=tag)

    def _stretches(self, run: Run) -> list[_Stretch]:
        stretches: dict[tuple[int, int, Phase], _Stretch] = {}
        running: dict[int, tuple[_Stretch, int]] = {}

        def finish(thread: int, time: int) -> None:
            stretch, start = running.pop(thread)
            stretch.busy += (time - start) * self.overlaps(start, time)

        for event in run.trace:
            if (self.thread == "worker") != bool(event.thread):
                continue
            if isinstance(event, Started | Finished | Exited) and event.thread in running:
                finish(event.thread, event.time)
            if isinstance(event, Started):
                stretch = stretches.setdefault((event.thread, event.turn, event.phase), _Stretch())
                stretch.tasks.append(event)
                running[event.thread] = stretch, event.time
            elif isinstance(event, Worked | Blocked) and event.thread in running:
                running[event.thread][0].work.append(event)
        for thread in list(running):
            finish(thread, run.duration)
        return [each for each in stretches.values() if self.of == "*" or any(map(self._is_counted, each.work))]

    def _is_counted(self, step: Worked | Blocked) -> bool:
        return self.covers(step, step.api if isinstance(step, Worked) else "Atomics.wait")


_WORK = {"spin": "a loop that waits for the clock", "counting": "a loop", "adding": "a loop"}


def work_name(api: str) -> str:
    return _WORK.get(api, api)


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
        return max((_end(job, run) for job in own), default=0) / MS

    def excess(self, run: Run, evidence: Evidence) -> Feedback:
        late = next((event for event in run.trace if event.time > self.limit * MS), None)
        started = [job for job in jobs(run.trace) if job.started]
        times = [job.started.time for job in started if job.started]
        most = max(
            (
                sum(start <= time < _end(job, run) for job, start in zip(started, times, strict=True))
                for time in times[:100]
            ),
            default=0,
        )
        cores = evidence.program.cores
        why = [f"At most {most} pool job{'s' * (most > 1)} ran at once, on {cores} core{'s' * (cores > 1)}."] * bool(
            most
        )
        tag = Misconception.POOL_RUNS_JS if most > max(cores, 4) else None
        return failure(run, late, f"It takes {self.observe(run):,.0f} ms.", *why, tag=tag)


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
        why = "Each is a new isolate, which takes time to start. One worker can take task after task."
        return failure(run, extra, message, why, tag=Misconception.WORKER_FOR_IO)

    def _created(self, run: Run) -> list[WorkerCreated]:
        return [each for each in run.trace.of(WorkerCreated) if self.covers(each, each.file)]
