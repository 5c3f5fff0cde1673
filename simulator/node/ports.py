"""MessagePort and BroadcastChannel. Messages wait in a port's queue until its loop polls."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from simulator import limits
from simulator.isolate import Isolate
from simulator.kernel.clock import Moment
from simulator.kernel.conflicts import Conflicts
from simulator.node.clone import Draft, Message, seal
from simulator.ops import op
from simulator.os_process import OsProcess
from simulator.poll import Arrival, Source
from simulator.recorder import Task, describe
from simulator.trace import Cancelled, Queue, Queued

if TYPE_CHECKING:
    from simulator.process import Process


class Letter(Arrival):
    """A message in one port's queue; without a message, the news that the other end has closed."""

    __slots__ = ("message", "task")

    def __init__(self, at: Moment, port: "Port", message: Message | None, task: Task) -> None:
        super().__init__(at, task, partial(port.deliver, self))
        self.message, self.task = message, task


class Group:
    """The two ends of a channel, or all the BroadcastChannels of one name."""

    def __init__(self, process: "Process", broadcasts: bool) -> None:
        self.broadcasts = broadcasts
        self.ports: list[Port] = []
        self.membership = Conflicts(process.clock)


class Port(Source):
    def __init__(self, isolate: Isolate, group: Group) -> None:
        super().__init__(isolate, rank=0, snapshots=False)
        self._process, self.group = isolate.process, group
        self.id = next(isolate.process.ids)
        group.ports.append(self)
        #: None while the port is inside a message, and once it is closed.
        self.owner: Isolate | None = None
        self.handle = 0
        self.started = self._refd = self.closing = False

    @property
    def first(self) -> Arrival | None:
        """A port that is not started keeps its messages, and so the close behind them."""
        first = self.waiting[0] if self.waiting else None
        return first if self.started or (isinstance(first, Letter) and not first.message) else None

    def adopt(self, isolate: Isolate) -> int:
        self.owner, self.started, self.closing = isolate, False, False
        isolate.part(Ports).by_id[self.id] = self
        isolate.loop.poll.watch(self)
        for letter in self.waiting:
            if isinstance(letter, Letter) and letter.message:
                isolate.record(Queued, letter.task)
        return self.id

    def release(self) -> None:
        if owner := self.owner:
            self.ref(False)
            owner.loop.poll.unwatch(self)
            del owner.part(Ports).by_id[self.id]
            for letter in self.waiting:
                if isinstance(letter, Letter) and letter.message:
                    owner.record(Cancelled, letter.task)
            self.owner = None

    def ref(self, wanted: bool) -> None:
        if self.owner and wanted != self._refd:
            self._refd = wanted
            self.owner.loop.holds += 1 if wanted else -1

    def post(self, sender: Isolate, message: Message, api: str, stack: str) -> None:
        process, now = self._process, sender.thread.mark()
        if self.group.broadcasts:
            self.group.membership.read(now, describe("broadcast", stack), sender)
        for port in self.group.ports:
            if port is not self:
                process.meter.charge(limits.PER_LETTER * self.group.broadcasts)
                process.hold(message.size)
                task = Task(next(process.ids), Queue.MESSAGE, api, stack, thread=sender.id)
                if port.owner:
                    port.owner.record_from_outside(Queued, task, cause=sender.task)
                port.push(Letter(now, port, message, task))

    def deliver(self, letter: Letter, drain: bool = True) -> None:
        owner = self.owner
        assert owner
        if not letter.message:
            self.close()
            return
        owner.begin(letter.task)
        threw = owner.command("run", self.handle, self.open(letter.message))
        owner.finish()
        if drain and not threw:
            owner.drain()

    def open(self, message: Message) -> list[object]:
        assert self.owner
        self._process.hold(-message.size)
        return message.receive(self.owner)

    def close(self, stack: str = "") -> None:
        if (owner := self.owner) and not self.closing:
            self.closing = True
            _close_handle(owner, self.handle, stack, self.disconnect)

    def disconnect(self) -> None:
        """Leave the group. The other end of a channel hears of it after the messages sent so far."""
        if not (owner := self.owner):
            return
        self.release()
        now = owner.thread.mark()
        if self.group.broadcasts:
            self.group.ports.remove(self)
            return
        for port in self.group.ports:
            if port is not self:
                port.push(Letter(now, port, None, Task(0, Queue.CLOSE, "closing of the other port", "")))


def _close_handle(isolate: Isolate, handle: int, stack: str, first: Callable[[], None] | None = None) -> None:
    task = isolate.queue(Queue.CLOSE, "close", stack, handle)

    def closed() -> None:
        if first:
            first()
        isolate.call_back(task, None)

    isolate.loop.closing.append(closed)


class Ports:
    def __init__(self, isolate: Isolate) -> None:
        self.by_id: dict[int, Port] = {}


class Broadcasts:
    def __init__(self, home: OsProcess) -> None:
        self.by_name: defaultdict[str, Group] = defaultdict(lambda: Group(home.run, broadcasts=True))


def new_channel(isolate: Isolate) -> tuple[Port, Port]:
    group = Group(isolate.process, broadcasts=False)
    return Port(isolate, group), Port(isolate, group)


def _find(isolate: Isolate, number: int) -> Port | None:
    return isolate.part(Ports).by_id.get(number)


@op("port.channel")
def channel(isolate: Isolate) -> list[int]:
    return [port.adopt(isolate) for port in new_channel(isolate)]


@op("port.broadcast")
def broadcast(isolate: Isolate, name: str, stack: str) -> int:
    now = isolate.thread.mark()
    group = isolate.home.part(Broadcasts).by_name[name]
    group.membership.write(now, describe("opening of the channel", stack))
    return Port(isolate, group).adopt(isolate)


@op("port.attach")
def attach(isolate: Isolate, number: int, handle: int) -> None:
    if port := _find(isolate, number):
        port.handle = handle


@op("port.start")
def start(isolate: Isolate, number: int, wanted: bool) -> None:
    if port := _find(isolate, number):
        port.started = wanted


@op("port.ref")
def ref(isolate: Isolate, number: int, wanted: bool) -> None:
    if port := _find(isolate, number):
        port.ref(wanted)


@op("port.transfer")
def transfer(isolate: Isolate, number: int, stack: str) -> None:
    """The port goes into the message being written, and the object that is left behind closes."""
    if port := _find(isolate, number):
        port.release()
        isolate.part(Draft).message.ports.append(port)
        _close_handle(isolate, port.handle, stack)


@op("port.post")
def post(isolate: Isolate, number: int, text: str | None, stack: str) -> None:
    port = _find(isolate, number)
    api = "BroadcastChannel" if port and port.group.broadcasts else "postMessage"
    message = seal(isolate, api, text, stack)
    if port and not port.closing:
        port.post(isolate, message, "message", stack)


@op("port.receive")
def receive(isolate: Isolate, number: int) -> list[object] | None:
    if not (port := _find(isolate, number)):
        return None
    started, port.started = port.started, True
    letter = port.waiting.popleft() if port.has(isolate.thread.mark(), "the call of receiveMessageOnPort") else None
    port.started = started
    if not isinstance(letter, Letter):
        return None
    if not letter.message:
        port.close()
        return None
    isolate.record(Cancelled, letter.task)
    return port.open(letter.message)


@op("port.close")
def close(isolate: Isolate, number: int, stack: str) -> None:
    if port := _find(isolate, number):
        port.close(stack)
