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
    Resumed,
    Started,
    Trace,
    Worked,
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
