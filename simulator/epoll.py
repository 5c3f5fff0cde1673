"""The poll phase of a loop that has sockets or child processes: one batch of ready descriptors in each turn.

Linux reports first those that it reported last time, if they are ready again; then the others, in the order in
which they became ready; then those that the loop has only just begun to watch. Pool completions and messages
share one descriptor among these. What becomes ready during a batch waits for the next turn.
"""

from collections import deque
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

from simulator.kernel.clock import Moment, Race
from simulator.network import Act
from simulator.poll import Arrival, Source
from simulator.recorder import Task, describe
from simulator.trace import Queue, Queued

if TYPE_CHECKING:
    from simulator.isolate import Isolate


class Descriptor:
    #: libuv takes signals, and so the exits of child processes, after the rest of a batch.
    goes_last = False
    #: What the trace puts before the names of its events.
    kind = ""

    def __init__(self, isolate: "Isolate", stack: str) -> None:
        self.isolate, self.stack = isolate, stack
        self.epoll = isolate.part(Epoll)
        #: The callback that it is waiting for, as the trace shows it.
        self.task: Task | None = None

    @property
    def event(self) -> str | None:
        """The name of what it is ready for, if anything."""
        raise NotImplementedError

    def serve(self) -> None:
        raise NotImplementedError

    def act(self, what: str) -> Act:
        isolate = self.isolate
        return Act(isolate.thread.mark(), isolate, Call(what, self.stack, isolate.id))

    def changed(self, act: Act) -> None:
        if event := self.event:
            if not self.task:
                isolate = self.isolate
                self.task = Task(next(isolate.process.ids), Queue.IO, self.kind + event, self.stack, thread=isolate.id)
                isolate.record_from_outside(Queued, self.task, cause=act.isolate.task if act.isolate else None)
            self.epoll.wake_for(self, act)

    def call_back(self, handle: int, event: str, *arguments: object) -> None:
        isolate = self.isolate
        task, self.task = self.task or isolate.queue(Queue.IO, event, self.stack), None
        task.api, task.handle = self.kind + event, handle
        isolate.call_back(task, event, *arguments)


class Call:
    """Names a system call for a student, if one ever asks."""

    __slots__ = ("_parts",)

    def __init__(self, what: str, stack: str, thread: int) -> None:
        self._parts = what, stack, thread

    def __str__(self) -> str:
        return describe(*self._parts)


class Epoll(Source):
    """As a source, it holds only the news from other threads. The loop knows what it has caused itself."""

    def __init__(self, isolate: "Isolate") -> None:
        super().__init__(isolate, rank=-4, snapshots=True)
        self._isolate, self._poll = isolate, isolate.loop.poll
        # In these, None stands for the descriptor that the pool and the ports share.
        self._reported: list[Descriptor | None] = []
        self._woken: dict[Descriptor | None, tuple[Moment, object]] = {}
        self._batch: deque[Descriptor | None] = deque()
        self._added: dict[Descriptor, None] = {}
        self._announced: set[Descriptor] = set()
        self._sleeps = self._poll.sleeps
        self._poll.epoll = self
        self._poll.watch(self)

    @property
    def busy(self) -> bool:
        """Whether the loop knows of something that is ready."""
        return bool(self._woken or self._batch)

    def add(self, descriptor: Descriptor) -> None:
        """The loop wants to hear of something new on this descriptor. It tells Linux when it next polls."""
        self._added[descriptor] = None
        descriptor.changed(descriptor.act("socket"))

    def wake_for(self, descriptor: Descriptor, act: Act) -> None:
        if act.isolate is self._isolate:
            self._note(descriptor, act.at, descriptor.task)
        elif descriptor not in self._announced:
            self._announced.add(descriptor)
            self.push(Arrival(act.at, act.what, partial(self._note, descriptor, act.at, act.what)))

    def _note(self, descriptor: Descriptor, at: Moment, what: object) -> None:
        self._woken.setdefault(descriptor, (at, what))

    def run(self, look: Moment) -> None:
        thread = self._isolate.thread
        self._reported = self._collect(look)
        self._batch.extend(self._reported)
        while self._batch:
            if not (descriptor := self._batch.popleft()):
                self._poll.visit(look if self._reported[0] is None else thread.mark())
            elif descriptor.event:
                descriptor.serve()
                if descriptor.event:
                    descriptor.changed(descriptor.act("socket"))

    def _collect(self, look: Moment) -> list[Descriptor | None]:
        woken = self._woken
        while self.has(look):
            self.waiting.popleft().deliver()
        if first := self._poll.first_by(look):
            woken[None] = first.at, first.what
        if self._sleeps != self._poll.sleeps:  # it found nothing when it fell asleep
            self._sleeps, self._reported, self._added = self._poll.sleeps, [], {}
        again = dict.fromkeys(one for one in self._reported if one in woken)
        new = [one for one in self._added if one in woken and one not in again]
        others = [one for one in woken if one not in again and one not in self._added]
        others.sort(key=lambda one: woken[one][0].value)
        for (at, what), (later, other) in pairwise(woken[one] for one in others):
            self._clock.ordered(at, later, Race(what, other))
        woken.clear()
        self._added.clear()
        self._announced.clear()
        ready = [one for one in (*again, *others, *new) if not one or one.event]
        return sorted(ready, key=lambda one: bool(one and one.goes_last))
