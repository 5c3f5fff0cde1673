"""libuv's thread pool: one queue for the whole process, first in, first out, with no priorities.

An asynchronous call is a generator of `Trip`s. Each is one job, and the next joins the back of the
queue only once the caller's loop has taken the last one's result.
"""

from __future__ import annotations  # else the closures of every job would each build their annotations

import re
from collections import deque
from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from typing import Any

from simulator import costs, limits
from simulator.isolate import Isolate
from simulator.kernel.clock import FREE, Cost, Moment, Race
from simulator.kernel.conflicts import Conflicts
from simulator.os_process import OsProcess
from simulator.poll import Arrival, Source
from simulator.program import MAX_POOL_SIZE
from simulator.recorder import Task
from simulator.trace import JobDelivered, JobFinished, JobQueued, JobStarted, Phase, Queue

DEFAULT_SIZE = 4


@dataclass(frozen=True, slots=True)
class Trip:
    step: str
    cost: Cost
    parameters: str = ""
    #: Touches what other threads can see, at the given moment of the job. Its result is sent to the generator.
    effect: Callable[[Moment, object], Any] | None = None
    #: A name lookup. At most half of the pool does these at once.
    slow: bool = False


#: What the generator returns is the list of arguments for the guest's callback, or a function giving them.
Trips = Generator[Trip, Any, Any]


def pool_size(setting: str | None) -> int:
    """libuv reads the variable into 16 bytes and through C's `atoi`, and stores it unsigned."""
    if setting is None or len(setting.encode(errors="replace")) >= 16:
        return DEFAULT_SIZE
    number = re.match(r"[ \t\n\v\f\r]*([+-]?[0-9]+)", setting)
    return min(int(number[1]) % 2**32 if number else 0, MAX_POOL_SIZE) or 1


@dataclass(slots=True, eq=False)
class Call:
    isolate: Isolate
    task: Task
    trips: Trips
    #: For a call with an AbortSignal: asked before each further trip, and gives other trips to make instead.
    divert: Callable[[], Trips | None] | None


@dataclass(slots=True, eq=False)
class Job:
    id: int
    call: Call
    trip: Trip
    causes: tuple[Moment, ...]
    end: Moment = field(init=False)
    delivered: bool = False


class Completions(Source):
    """The jobs that one loop has yet to hear of. A wake-up looks here before it looks at any port."""

    def __init__(self, isolate: Isolate) -> None:
        super().__init__(isolate, rank=-2, snapshots=True)
        isolate.loop.poll.watch(self)


def start_call(
    isolate: Isolate,
    handle: int,
    api: str,
    stack: str,
    trips: Trips,
    divert: Callable[[], Trips | None] | None = None,
) -> None:
    """Make the trips, then run the guest's callback. There must be at least one trip."""
    call = Call(isolate, isolate.queue(Queue.IO, api, stack, handle), trips, divert)
    isolate.loop.holds += 1
    isolate.part(Completions)
    isolate.thread.spend(costs.SUBMIT)
    now = isolate.thread.mark()
    isolate.home.part(Pool).submit(call, next(trips), (now,), isolate.task)


def run_blocking(isolate: Isolate, api: str, stack: str, trips: Trips) -> Any:
    """The synchronous form of a call: the same steps at the same cost, on the caller's own thread."""
    result = None
    try:
        while True:
            trip = trips.send(result)
            isolate.process.meter.charge(limits.PER_RECORD)
            isolate.work(api, trip.cost, trip.parameters, stack)
            result = (
                trip.effect(isolate.thread.mark(), Task(0, Queue.IO, api, stack, thread=isolate.id))
                if trip.effect
                else None
            )
    except StopIteration as done:
        return done.value() if callable(done.value) else done.value


class Pool:
    def __init__(self, home: OsProcess) -> None:
        process = home.run
        self._process, self._clock = process, process.clock
        # The size is read now, at the first job, and never again.
        self.size = process.program.pool_size or pool_size(home.env.get("UV_THREADPOOL_SIZE"))
        #: Each thread's latest job. Threads that never had one are left off the end.
        self._threads: list[Job] = []
        self._busy: set[int] = set()
        #: None holds the place of all the slow jobs.
        self._queue: deque[Job | None] = deque()
        self._slow: deque[Job] = deque()
        self._slow_running = 0
        self._had_slow = False
        self._last_slow_end: tuple[Moment, ...] = ()
        self._submissions = Conflicts(process.clock)

    def submit(self, call: Call, trip: Trip, causes: tuple[Moment, ...], cause: Task | None = None) -> None:
        process, task = self._process, call.task
        process.meter.charge(limits.PER_POOL_JOB + len(self._threads) * limits.PER_POOL_THREAD)
        job = Job(next(process.ids), call, trip, causes)
        fields = job.id, task.id, task.api, trip.step, trip.parameters, trip.cost.typical
        call.isolate.record_from_outside(JobQueued, *fields, cause=cause, stack=task.stack)
        order, self._had_slow = self._submissions, self._had_slow or trip.slow
        if len(causes) == 1 and not (process.has_workers or self._had_slow):
            # The one loop asked by itself, so its own order says where this stands among the others.
            order, self._submissions = Conflicts(self._clock), Conflicts(self._clock)
        # While a thread is known to be free, it makes no difference who asked first.
        if not trip.slow and not self._queue and (thread := self._known_free(call.isolate)) is not None:
            order.read(causes[-1], task, task)
            self._start(job, thread, ())
            return
        order.write(causes[-1], task)
        if not trip.slow:
            self._queue.append(job)
        else:
            if not self._slow:
                self._queue.append(None)
            self._slow.append(job)
        self._dispatch()

    def _known_free(self, isolate: Isolate) -> int | None:
        """A thread that is idle under any timing: it has had no job, or this loop has seen its last one end."""
        for index, job in enumerate(self._threads):
            if job.delivered and job.call.isolate is isolate:
                return index
        return len(self._threads) if len(self._threads) < self.size else None

    def _dispatch(self) -> None:
        queue = self._queue
        while queue and len(self._busy) < self.size:
            if (job := queue.popleft()) is None:
                capped = self._slow_running >= (self.size + 1) // 2
                job = None if capped else self._slow.popleft()
                if self._slow:
                    queue.append(None)
                if job is None:
                    if len(queue) == 1:
                        return
                    continue
                self._slow_running += 1
            self._start_on_first_free(job)

    def _start_on_first_free(self, job: Job) -> None:
        waited = self._last_slow_end if job.trip.slow else ()
        if (thread := self._known_free(job.call.isolate)) is None:
            idle = (index for index in range(self.size) if index not in self._busy)
            thread = min(idle, key=lambda index: self._threads[index].end.value)
            freed = self._threads[thread]
            for other in self._threads:
                self._clock.ordered(freed.end, other.end, Race(freed.call.task, other.call.task))
            waited += (freed.end,)
            if job.trip.slow and self._slow:  # their place in the queue has just moved to its end
                self._submissions.write(freed.end, freed.call.task)
        self._start(job, thread, waited)

    def _start(self, job: Job, thread: int, waited: tuple[Moment, ...]) -> None:
        self._threads[thread : thread + 1] = [job]
        self._busy.add(thread)
        job.call.isolate.record_from_outside(JobStarted, job.id, thread, self.size)
        causes, trip, results = (*job.causes, *waited), job.trip, [None]
        if effect := trip.effect:
            at = self._clock.after("effect", causes, FREE)
            self._process.kernel.at(at.value, lambda: results.append(effect(at, job.call.task)))
            causes = (at,)
        job.end = self._process.cores.run("job", causes, trip.cost, lambda: self._finish(job, thread, results[-1]))

    def _finish(self, job: Job, thread: int, result: object) -> None:
        self._busy.discard(thread)
        job.call.isolate.record_from_outside(JobFinished, job.id)
        if job.trip.slow:
            self._slow_running -= 1
            self._last_slow_end = (job.end,) if self._slow else ()
        call = job.call
        if not call.isolate.ended:
            call.isolate.part(Completions).push(self._completion(job, result))
        self._dispatch()

    def _completion(self, job: Job, result: object) -> Arrival:
        call, isolate = job.call, job.call.isolate

        def advance(trips: Trips, sent: object) -> tuple[Trip | None, Any]:
            try:
                return trips.send(sent), None
            except StopIteration as done:
                return None, done.value

        trip, arguments = advance(call.trips, result)

        def take() -> None:
            job.delivered = True
            isolate.record_from_outside(JobDelivered, job.id, phase=Phase.POLL)

        def silently(causes: tuple[Moment, ...]) -> None:
            assert trip
            take()
            self.submit(call, trip, causes)

        def deliver() -> None:
            nonlocal trip, arguments
            take()
            if trip and call.divert and (instead := call.divert()):
                call.trips, call.divert = instead, None
                trip, arguments = advance(instead, None)
            if trip:
                self.submit(call, trip, (isolate.thread.mark(),))
                return
            isolate.loop.holds -= 1
            isolate.call_back(call.task, *(arguments() if callable(arguments) else arguments))

        return Arrival(job.end, call.task, deliver, silently if trip and not call.divert else None)
