"""A trace's events, paired up: when each thread was busy, the life of each pool job and message, and buffers."""

from collections.abc import Iterator
from dataclasses import dataclass

from simulator.trace import (
    Blocked,
    Buffered,
    Exited,
    Finished,
    JobDelivered,
    JobFinished,
    JobQueued,
    JobStarted,
    MessageReceived,
    MessageSent,
    ProcessCreated,
    Queue,
    RequestFailed,
    RequestRead,
    RequestSent,
    ResponseReceived,
    Resumed,
    Started,
    Trace,
    Worked,
    WorkerCreated,
)


@dataclass(frozen=True, slots=True)
class Span:
    thread: int
    start: int
    end: int
    waiting: bool  # in Atomics.wait, rather than running


@dataclass(frozen=True, slots=True)
class Job:
    """The later steps are None if the run ended first."""

    queued: JobQueued
    started: JobStarted | None
    finished: JobFinished | None
    delivered: JobDelivered | None


@dataclass(frozen=True, slots=True)
class Message:
    sent: MessageSent
    received: tuple[MessageReceived, ...]  # several for a broadcast


@dataclass(frozen=True, slots=True)
class Peaks:
    #: The most bytes that waited in all streams at one time.
    overall: int
    #: For each side of each stream, the event at which it held most; the fullest first.
    streams: tuple[Buffered, ...]


@dataclass(frozen=True, slots=True)
class Exchange:
    """A simulated client's request. If it has neither a response nor a failure, the run ended first."""

    sent: RequestSent
    read: RequestRead | None
    response: ResponseReceived | None
    failure: RequestFailed | None

    @property
    def route(self) -> str:
        """The path, without its query."""
        return self.sent.path.partition("?")[0]

    @property
    def latency(self) -> int | None:
        return self.response.time - self.sent.time if self.response else None


@dataclass(frozen=True, slots=True)
class Delay:
    time: int
    delay: int


def busy(trace: Trace) -> Iterator[Span]:
    """Each stretch in which a thread could not take another callback."""
    since: dict[int, tuple[int, bool]] = {}
    for event in trace:
        starts_up = isinstance(event, Worked) and event.cause is None
        if starts_up or isinstance(event, Started | Finished | Blocked | Resumed | Exited):
            if begun := since.pop(event.thread, None):
                yield Span(event.thread, begun[0], event.time, begun[1])
            if not isinstance(event, Finished | Exited):
                since[event.thread] = event.time, isinstance(event, Blocked)
    for thread, (start, waiting) in since.items():
        yield Span(thread, start, trace[-1].time, waiting)


def jobs(trace: Trace) -> list[Job]:
    started = {event.job: event for event in trace.of(JobStarted)}
    finished = {event.job: event for event in trace.of(JobFinished)}
    delivered = {event.job: event for event in trace.of(JobDelivered)}
    return [Job(e, started.get(e.job), finished.get(e.job), delivered.get(e.job)) for e in trace.of(JobQueued)]


def messages(trace: Trace) -> list[Message]:
    received: dict[int, list[MessageReceived]] = {}
    for event in trace.of(MessageReceived):
        received.setdefault(event.message, []).append(event)
    return [Message(event, tuple(received.get(event.message, ()))) for event in trace.of(MessageSent)]


def peak_buffered(trace: Trace) -> Peaks:
    sizes: dict[tuple[int, int], int] = {}
    fullest: dict[tuple[int, int], Buffered] = {}
    total = overall = 0
    for event in trace.of(Buffered):
        key = event.thread, event.stream
        total += event.size - sizes.get(key, 0)
        sizes[key], overall = event.size, max(overall, total)
        if key not in fullest or event.size > fullest[key].size:
            fullest[key] = event
    return Peaks(overall, tuple(sorted(fullest.values(), key=lambda event: -event.size)))


def exchanges(trace: Trace) -> list[Exchange]:
    """In order of sending. A request for a port on which the program never listened is never sent."""
    read = {event.request: event for event in trace.of(RequestRead)}
    responses = {event.request: event for event in trace.of(ResponseReceived)}
    failures = {event.request: event for event in trace.of(RequestFailed)}
    return [
        Exchange(e, read.get(e.request), responses.get(e.request), failures.get(e.request))
        for e in trace.of(RequestSent)
    ]


def processes(trace: Trace) -> dict[int, int]:
    """For each thread, the main thread of its process. Threads of one process share a pool."""
    main_threads = {0: 0}
    for event in trace:
        if isinstance(event, ProcessCreated):
            main_threads[event.process] = event.process
        elif isinstance(event, WorkerCreated):
            main_threads[event.worker] = main_threads[event.thread]
    return main_threads


def loop_delay(trace: Trace, thread: int = 0, samples: int = 200) -> list[Delay]:
    """For each of so many equal parts of the run: the longest that a timer falling due in it would have waited.

    It waits until the loop's turn reaches its timers, so many short callbacks in one turn add up.
    """
    step = trace[-1].time // samples + 1
    worst = [0] * samples
    for start, end in _stretches(trace, thread):
        for index in range(start // step, end // step + 1):
            worst[index] = max(worst[index], end - max(start, index * step))
    return [Delay(index * step, delay) for index, delay in enumerate(worst)]


def _stretches(trace: Trace, thread: int) -> Iterator[tuple[int, int]]:
    """From the first callback of each turn to the end of its last. A pass over the timers is a turn of its own."""
    turn, start, end = None, 0, 0
    for event in trace:
        if event.thread == thread and isinstance(event, Started):
            if event.queue not in (Queue.TICK, Queue.MICROTASK) and turn != (event.turn, event.queue is Queue.TIMER):
                yield start, end
                turn, start = (event.turn, event.queue is Queue.TIMER), event.time
            end = trace[-1].time
        elif event.thread == thread and isinstance(event, Finished):
            end = event.time
    yield start, end
