"""The trace: what a run did, as an immutable list of typed events in order of virtual time.

A *task* is one piece of queued work: the main script, a tick, a promise job, a timer, a callback.
`Queued` introduces it, and `Started` and `Finished` bracket each run of it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import TypeVar, overload


class Phase(StrEnum):
    """Where a thread's loop is. `MAIN` is before it starts; `EXIT` is after it has run dry."""

    MAIN = "main"
    TIMERS = "timers"
    PENDING = "pending"
    IDLE = "idle"
    POLL = "poll"
    CHECK = "check"
    CLOSE = "close"
    EXIT = "exit"


class Queue(StrEnum):
    """Where a task waits. `PROCESS` holds the `beforeExit` and `exit` events."""

    SCRIPT = "script"
    TICK = "tick"
    MICROTASK = "microtask"
    TIMER = "timer"
    IMMEDIATE = "immediate"
    IO = "io"
    MESSAGE = "message"
    CLOSE = "close"
    PROCESS = "process"


@dataclass(frozen=True, slots=True)
class Frame:
    """A place in the program's own files. `file` is a key of `Program.files`."""

    file: str
    line: int
    function: str = ""


@dataclass(frozen=True, slots=True)
class Event:
    time: int  # virtual nanoseconds since the main script began
    thread: int  # 0 is the main thread; workers and forked processes follow as they start
    turn: int  # the loop's iteration; 0 until its first one
    phase: Phase
    cause: int | None  # the task that was running
    stack: tuple[Frame, ...]  # innermost call first

    @property
    def place(self) -> Frame | None:
        return self.stack[0] if self.stack else None


@dataclass(frozen=True, slots=True)
class Queued(Event):
    """A task began to wait. An interval or a refreshed timer is queued again under the same id."""

    task: int
    queue: Queue
    api: str  # "setTimeout", "await", "fs.readFile"
    delay_ms: int | None = None


@dataclass(frozen=True, slots=True)
class Started(Event):
    """A task began to run. Its `stack` is where it was queued."""

    task: int
    queue: Queue


@dataclass(frozen=True, slots=True)
class Finished(Event):
    task: int


@dataclass(frozen=True, slots=True)
class Cancelled(Event):
    task: int


@dataclass(frozen=True, slots=True)
class Printed(Event):
    """Text reached the process's "stdout" or "stderr"."""

    stream: str
    text: str
    origin: int | None = None  # for a worker's text, which its parent prints: the task that wrote it


@dataclass(frozen=True, slots=True)
class Threw(Event):
    """An exception or a rejection that no `catch` handled. A process listener may still have."""

    name: str
    message: str
    fatal: bool


@dataclass(frozen=True, slots=True)
class Worked(Event):
    """A synchronous call, or a fast-forwarded computation, began to keep the thread busy."""

    api: str  # "crypto.pbkdf2Sync", "JSON.parse", "spin"
    parameters: str
    cost: int  # typical nanoseconds on a free core


@dataclass(frozen=True, slots=True)
class JobQueued(Event):
    """One trip to the thread pool. All trips of a call share its `task`."""

    job: int
    task: int
    api: str  # "crypto.pbkdf2", "fs.readFile": the same for callback and promise forms
    step: str  # which trip of the call this is: "open", "read"
    parameters: str  # what determines the work, such as "iterations=1000 keylen=32 digest=sha512"
    cost: int  # typical nanoseconds on a free core


@dataclass(frozen=True, slots=True)
class JobStarted(Event):
    job: int
    pool_thread: int  # from 0
    pool_size: int


@dataclass(frozen=True, slots=True)
class JobFinished(Event):
    job: int


@dataclass(frozen=True, slots=True)
class JobDelivered(Event):
    """The loop took the job's result, in its poll phase."""

    job: int


@dataclass(frozen=True, slots=True)
class MessageSent(Event):
    """A value was cloned. `structuredClone` counts too, though nothing receives it."""

    message: int
    api: str  # "postMessage", "workerData", "BroadcastChannel", "structuredClone"
    copied: int  # bytes
    moved: int
    shared: int
    digest: str  # equal for equal values, however they travel


@dataclass(frozen=True, slots=True)
class MessageReceived(Event):
    message: int


@dataclass(frozen=True, slots=True)
class Buffered(Event):
    """What waits in one side of a stream changed by more than a sixteenth. Each side's peak is among these."""

    stream: int  # unique within its thread
    name: str  # of its class: "WriteStream"
    side: str  # "readable" or "writable"
    size: int  # bytes; a string counts as its length, and any other object as 64


@dataclass(frozen=True, slots=True)
class WorkerCreated(Event):
    worker: int  # the new thread's id
    file: str


@dataclass(frozen=True, slots=True)
class ProcessCreated(Event):
    """`cluster.fork` or `child_process.fork`. The new process has a pool of its own."""

    process: int  # the id of its main thread, in this trace
    file: str


@dataclass(frozen=True, slots=True)
class RequestSent(Event):
    """A simulated client connected and sent its request."""

    request: int  # its index in `Program.requests`
    method: str
    path: str
    port: int


@dataclass(frozen=True, slots=True)
class RequestRead(Event):
    """This thread's loop got round to the request."""

    request: int


@dataclass(frozen=True, slots=True)
class ResponseReceived(Event):
    """The client has the last byte of its response."""

    request: int
    status: int
    headers: tuple[tuple[str, str], ...]  # names are in lower case
    body: str  # the first 64 KiB, as UTF-8
    size: int  # of the whole body, in bytes


@dataclass(frozen=True, slots=True)
class RequestFailed(Event):
    request: int
    error: str  # "ECONNREFUSED", "ECONNRESET", or "EPROTO" for an answer that is not HTTP


@dataclass(frozen=True, slots=True)
class BeatsSkipped(Event):
    """A repeating timer will miss beats, because the run cannot afford them all while it waits for something else."""

    task: int
    beats: int


@dataclass(frozen=True, slots=True)
class Blocked(Event):
    """The thread stopped in `Atomics.wait`, until its next `Resumed`."""

    on: str


@dataclass(frozen=True, slots=True)
class Resumed(Event):
    result: str


@dataclass(frozen=True, slots=True)
class Exited(Event):
    """The thread ended."""

    code: int


@dataclass(frozen=True, slots=True)
class Stopped(Event):
    """The simulator ended the run; see `Run.stopped`."""

    reason: str
    message: str


@dataclass(frozen=True, slots=True)
class Line:
    """One line of stdout, and where it was printed from."""

    text: str
    event: int  # index of the `Printed` event that began it
    queue: Queue  # of the task that printed it
    callback: Queue  # of the loop's callback that ran it or drained it: never TICK or MICROTASK
    place: Frame | None


E = TypeVar("E", bound=Event)


class Trace(Sequence[Event]):
    def __init__(self, events: Sequence[Event]) -> None:
        self.events = tuple(events)

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Event]: ...
    def __getitem__(self, index: int | slice) -> Event | Sequence[Event]:
        return self.events[index]

    def __iter__(self) -> Iterator[Event]:
        return iter(self.events)

    def __len__(self) -> int:
        return len(self.events)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Trace) and self.events == other.events

    def __hash__(self) -> int:
        return hash(self.events)

    def of(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        """Stdout split at its newlines. An unfinished last line counts."""
        lines: list[Line] = []
        callbacks: dict[int, Queue] = {}  # by thread
        tasks: dict[int | None, tuple[Queue, Queue]] = {None: (Queue.SCRIPT, Queue.SCRIPT)}
        unfinished = False
        for index, event in enumerate(self.events):
            if isinstance(event, Started):
                if event.queue not in (Queue.TICK, Queue.MICROTASK):
                    callbacks[event.thread] = event.queue
                tasks[event.task] = event.queue, callbacks[event.thread]
            elif isinstance(event, Printed) and event.stream == "stdout" and event.text:
                texts = event.text.removesuffix("\n").split("\n")
                if unfinished:
                    last = lines[-1]
                    lines[-1] = Line(last.text + texts.pop(0), last.event, last.queue, last.callback, last.place)
                queue, callback = tasks.get(event.cause if event.origin is None else event.origin, tasks[None])
                lines += [Line(text, index, queue, callback, event.place) for text in texts]
                unfinished = not event.text.endswith("\n")
        return tuple(lines)

    def to_json(self) -> str:
        from simulator import trace_json  # pydantic is slow to import, and most runs are never stored

        return trace_json.dump(self)

    @staticmethod
    def from_json(text: str | bytes) -> "Trace":
        from simulator import trace_json

        return trace_json.load(text)
