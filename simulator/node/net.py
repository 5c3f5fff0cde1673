"""Sockets as libuv has them: what each waits for, and in which phase it calls back.

Connections, data and the end of a blocked write come in poll; a shutdown happens in pending; `close` in closing.
"""

from collections import deque
from functools import partial
from typing import TypeVar

from simulator import costs, limits
from simulator.epoll import Descriptor
from simulator.isolate import Isolate
from simulator.kernel.clock import MS, Cost
from simulator.network import Address, Endpoint, Listener, Network, NetworkError
from simulator.node import blobs
from simulator.node.pool_calls import FirstUses
from simulator.ops import op
from simulator.trace import Cancelled, Queue

#: One read takes this many bytes at most, and one turn makes this many reads of a socket.
READ_SIZE, READS = 64 << 10, 32


class Handle(Descriptor):
    """The guest knows it by the number of its callback."""

    kind = "socket "

    def __init__(self, isolate: Isolate, number: int, stack: str) -> None:
        super().__init__(isolate, stack)
        self.number, self.refd, self.closed = number, True, False
        self._holding = False
        isolate.part(Handles).open[number] = self

    @property
    def keeps_alive(self) -> bool:
        raise NotImplementedError

    def update(self) -> None:
        holding = not self.closed and self.keeps_alive
        self.isolate.loop.holds += holding - self._holding
        self._holding = holding

    def emit(self, event: str, *arguments: object) -> None:
        self.update()
        self.call_back(self.number, event, *arguments)

    def close(self, reset: bool = False) -> None:
        self.closed = True
        self.update()
        del self.isolate.part(Handles).open[self.number]
        if self.task:
            self.isolate.record(Cancelled, self.task)


H = TypeVar("H", bound=Handle)


class Handles:
    def __init__(self, isolate: Isolate) -> None:
        self.open: dict[int, Handle] = {}
        isolate.at_end.append(self._close_all)

    def _close_all(self) -> None:
        for handle in list(self.open.values()):
            handle.close()


def _find(isolate: Isolate, number: int, kind: type[H]) -> H | None:
    handle = isolate.part(Handles).open.get(number)
    return handle if isinstance(handle, kind) else None


class Loose:
    """Connections that no handle has yet: just accepted, or on their way to another process."""

    def __init__(self, _: object) -> None:
        self.endpoints: dict[int, Endpoint] = {}


def set_loose(isolate: Isolate, endpoint: Endpoint) -> int:
    """A ticket for `socket.adopt`."""
    ticket = next(isolate.process.ids)
    isolate.process.part(Loose).endpoints[ticket] = endpoint
    return ticket


def _spend(isolate: Isolate, step: str) -> None:
    first, usual = costs.SOCKET_CALLS[step]
    isolate.process.meter.charge(limits.PER_SOCKET_CALL)
    isolate.part(FirstUses).pay(f"socket {step}", first)
    isolate.thread.spend(usual)


class Server(Handle):
    def __init__(self, isolate: Isolate, number: int, stack: str) -> None:
        super().__init__(isolate, number, stack)
        self._listener: Listener | None = None

    @property
    def keeps_alive(self) -> bool:
        return self.refd

    @property
    def event(self) -> str | None:
        return "connection" if self._listener and self._listener.backlog else None

    def listen(self, host: str, port: int | None) -> Address:
        self._listener = self.isolate.process.part(Network).listen(host, port, self.act("listen"))
        self._listener.watcher = self.changed
        self.epoll.add(self)
        self.update()
        return self._listener.address

    def serve(self) -> None:
        """One connection in each turn, however many are waiting."""
        assert self._listener
        _spend(self.isolate, "accept")
        self.emit("connection", set_loose(self.isolate, self._listener.accept(self.act("accept"))))

    def close(self, reset: bool = False) -> None:
        super().close()
        if listener := self._listener:
            self._listener = None
            self.isolate.process.part(Network).stop_listening(listener, self.act("closing of the server"))


class Stream(Handle):
    def __init__(self, isolate: Isolate, number: int, stack: str) -> None:
        super().__init__(isolate, number, stack)
        self.endpoint: Endpoint | None = None
        self._connecting = self._reading = self._shutting = False
        self._refusal: str | None = None
        #: What the connection has had no room for yet.
        self._unsent: deque[memoryview] = deque()

    @property
    def keeps_alive(self) -> bool:
        """A socket that is not being read does not. A request does, even on one that is unref'd."""
        return (self._reading and self.refd) or self._connecting or self._shutting or bool(self._unsent)

    @property
    def event(self) -> str | None:
        if self.closed:
            return None
        if self._connecting:
            return "connect"
        if self.endpoint and self._reading and self.endpoint.readable:
            return "data"
        return "write" if self.endpoint and self._unsent and self.endpoint.writable else None

    def attach(self, endpoint: Endpoint) -> list[object]:
        self.endpoint, endpoint.watcher = endpoint, self.changed
        return [*endpoint.address, *endpoint.peer.address]

    def connect(self, host: str, port: int | None) -> list[object]:
        addresses: list[object] = []
        try:
            addresses = self.attach(self.isolate.process.part(Network).connect(host, port, self.act("connect")))
        except NetworkError as error:
            if error.code == "ENETUNREACH":  # known at once, where a refusal comes in poll
                raise
            self._refusal = error.code
        self._connecting = True
        self.epoll.add(self)
        self.update()
        return addresses

    def read(self, wanted: bool) -> None:
        starts, self._reading = wanted and not self._reading, wanted
        if starts:
            self.epoll.add(self)
        self.update()

    def write(self, data: bytes) -> int:
        """How many bytes have to wait. If any do, the guest is told when they have gone."""
        assert self.endpoint
        sent = 0 if self._unsent else self.endpoint.send(data, self.act("write to the socket"))
        if waiting := len(data) - sent:
            self.isolate.process.hold(waiting)
            self._unsent.append(memoryview(data)[sent:])
            self.epoll.add(self)
            self.update()
        return waiting

    def shut_down(self, stack: str) -> None:
        task = self.isolate.queue(Queue.IO, "shutdown", stack, self.number)
        self._shutting = True
        self.update()

        def finish() -> None:
            self._shutting = False
            self.update()
            if self.endpoint and not self.closed:
                self.endpoint.shut_down(self.act("end of the socket"))
            self.isolate.call_back(task, "shutdown")

        self.isolate.loop.pending.append(finish)

    def serve(self) -> None:
        if self._connecting:
            self._connecting = False
            self.emit("connect", self._refusal)
            return
        assert self.endpoint
        if self.event == "data":
            self._take(self.endpoint)
        if self._unsent and self.endpoint.writable:
            self._send_more(self.endpoint)

    def _take(self, endpoint: Endpoint) -> None:
        for _ in range(READS):
            _spend(self.isolate, "read")
            try:
                data = endpoint.receive(READ_SIZE, self.act("read of the socket"))
            except NetworkError as error:
                self._end(error.code)
                return
            if data == b"":
                self._end(None)
            if not data:
                return
            self.isolate.thread.spend(_copying(len(data)))
            self.emit("data", blobs.offer(self.isolate, data))
            self._go_on()
            # After a short read, even the end of the stream waits for the next turn.
            if self.closed or not self._reading or len(data) < READ_SIZE:
                return

    def _go_on(self) -> None:
        """The HTTP server's parser lets the queues drain after each piece of a body, within one read."""
        while self.number in (paused := self.isolate.part(Parsers).paused):
            paused.remove(self.number)
            self.emit("data", None)

    def _end(self, code: str | None) -> None:
        self._reading = False
        self.emit("end", code)

    def _send_more(self, endpoint: Endpoint) -> None:
        _spend(self.isolate, "write")
        data, code = self._unsent.popleft(), None
        try:
            sent = endpoint.send(data, self.act("write to the socket"))
        except NetworkError as error:
            sent, code = len(data), error.code
        self.isolate.process.hold(-sent)
        if sent < len(data):
            self._unsent.appendleft(data[sent:])
            if self.task:
                self.task.hidden, self.task = True, None
        else:
            self.emit("write", code)

    def close(self, reset: bool = False) -> None:
        super().close()
        self.isolate.process.hold(-sum(map(len, self._unsent)))
        self._unsent.clear()
        if self.endpoint:
            self.endpoint.close(self.act("closing of the socket"), reset)


class Parsers:
    def __init__(self, _: Isolate) -> None:
        self.paused: set[int] = set()


def _copying(size: int) -> Cost:
    return costs.erratic(size * costs.SOCKET_BYTE)


@op("server.listen")
def listen(isolate: Isolate, number: int, host: str, port: int | None, stack: str) -> list[object]:
    """An error's code or null, and the address."""
    _spend(isolate, "listen")
    server = Server(isolate, number, stack)
    try:
        return [None, *server.listen(host, port)]
    except NetworkError as error:
        server.close()
        return [error.code]


@op("socket.connect")
def connect(isolate: Isolate, number: int, host: str, port: int | None, stack: str) -> list[object]:
    """An error's code or null, and the addresses of both ends."""
    _spend(isolate, "connect")
    try:
        return [None, *Stream(isolate, number, stack).connect(host, port)]
    except NetworkError as error:
        return [error.code]


@op("socket.adopt")
def adopt(isolate: Isolate, number: int, ticket: int, stack: str) -> list[object] | None:
    endpoint = isolate.process.part(Loose).endpoints.pop(ticket, None)
    return Stream(isolate, number, stack).attach(endpoint) if endpoint else None


@op("socket.read")
def read(isolate: Isolate, number: int, wanted: bool) -> None:
    if stream := _find(isolate, number, Stream):
        stream.read(wanted)


@op("socket.again")
def read_again(isolate: Isolate, number: int) -> None:
    isolate.part(Parsers).paused.add(number)


@op("socket.write")
def write(isolate: Isolate, number: int, address: int, size: int) -> int | str:
    """How many bytes have to wait, or an error's code."""
    if not (stream := _find(isolate, number, Stream)) or not stream.endpoint:
        return "EBADF"
    _spend(isolate, "write")
    isolate.thread.spend(_copying(size))
    try:
        return stream.write(isolate.read(address, size))
    except NetworkError as error:
        return error.code


@op("socket.shutdown")
def shut_down(isolate: Isolate, number: int, stack: str) -> None:
    if stream := _find(isolate, number, Stream):
        stream.shut_down(stack)


@op("handle.ref")
def ref(isolate: Isolate, number: int, wanted: bool) -> None:
    if handle := _find(isolate, number, Handle):
        handle.refd = wanted
        handle.update()


@op("handle.close")
def close(isolate: Isolate, number: int, reset: bool, stack: str) -> None:
    """The descriptor closes now, and the guest hears of it in the closing phase."""
    _spend(isolate, "close")
    if handle := _find(isolate, number, Handle):
        handle.close(reset)
    task = isolate.queue(Queue.CLOSE, "close", stack, number)
    isolate.loop.closing.append(partial(isolate.call_back, task, "close"))


@op("http.step")
def http_step(isolate: Isolate, step: str) -> None:
    """Node's own work on a message, which is far slower the first time."""
    _spend(isolate, step)


@op("http.date")
def date(isolate: Isolate) -> int:
    """For the Date header, which shows whole seconds. That is too coarse to count as reading the clock."""
    return isolate.thread.time // MS
