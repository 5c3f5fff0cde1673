"""The operating system's side of sockets, in memory: listening ports, and the two ends of each connection.

Only this machine can be reached. Bytes arrive at once, as they do over loopback, and keep no boundaries.
"""

from collections import deque
from collections.abc import Callable
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from simulator import limits
from simulator.kernel.clock import Clock, Moment
from simulator.kernel.conflicts import Conflicts

if TYPE_CHECKING:
    from simulator.isolate import Isolate
    from simulator.process import Process

#: How many unread bytes a connection holds in each direction, about as on Linux.
WINDOW = 2560 << 10
_FIRST_FREE_PORT = 40001
_WILDCARDS = ("::", "0.0.0.0")


class Act(NamedTuple):
    """A system call, as far as its order matters. One from outside the program has no isolate."""

    at: Moment
    isolate: "Isolate | None"
    what: object


class Address(NamedTuple):
    host: str  # for a Unix socket, its path
    port: int  # for a Unix socket, 0


class NetworkError(Exception):
    def __init__(self, code: str) -> None:
        self.code = code


class Order:
    """Logs the order of the calls on one socket wherever they pass from one thread to another."""

    def __init__(self, clock: Clock) -> None:
        self._conflicts = Conflicts(clock)
        self._last: Isolate | None = None

    def note(self, act: Act) -> None:
        (self._conflicts.follow if act.isolate is self._last else self._conflicts.write)(act.at, act.what)
        self._last = act.isolate


class Socket:
    def __init__(self, process: "Process", address: Address) -> None:
        self._process, self.address = process, address
        self._order = Order(process.clock)
        #: Told when there may be something new to do with this socket.
        self.watcher: Callable[[Act], None] | None = None

    def _changed(self, act: Act) -> None:
        if self.watcher:
            self.watcher(act)


class Endpoint(Socket):
    """One end of a connection."""

    peer: "Endpoint"

    def __init__(self, process: "Process", address: Address) -> None:
        super().__init__(process, address)
        self.received = bytearray()
        #: Whether the other end has sent all that it will.
        self.finished = False
        #: Whether it has thrown the connection away.
        self.broken = False
        self.closed = False
        #: Told of each read, for the trace.
        self.on_read: Callable[[Act], None] | None = None

    @classmethod
    def pair(cls, process: "Process", near: Address, far: Address) -> tuple["Endpoint", "Endpoint"]:
        process.meter.charge(limits.PER_CONNECTION)
        one, other = cls(process, near), cls(process, far)
        one.peer, other.peer = other, one
        return one, other

    @property
    def readable(self) -> bool:
        return bool(self.received) or self.finished or self.broken

    @property
    def writable(self) -> bool:
        """Linux wakes a blocked writer only once a third of the room is free."""
        return self.broken or len(self.peer.received) <= WINDOW * 2 // 3

    def send(self, data: bytes | memoryview, act: Act) -> int:
        """How many bytes there was room for."""
        peer = self.peer
        peer._order.note(act)
        if self.broken or peer.finished or (peer.closed and not self.address.port):
            raise NetworkError("ECONNRESET" if self.broken and not self.finished else "EPIPE")
        if peer.closed:  # TCP learns of that only by trying
            self.broken = True
            self._changed(act)
            return len(data)
        if taken := min(len(data), WINDOW - len(peer.received)):
            self._process.hold(taken)
            peer.received += data[:taken]
            peer._changed(act)
        return taken

    def receive(self, most: int, act: Act) -> bytes | None:
        """The bytes that are waiting, if any are; no bytes at the end of the stream."""
        self._order.note(act)
        if not self.received:
            if self.broken and not self.finished:
                self.finished = True
                raise NetworkError("ECONNRESET")
            return b"" if self.finished else None
        data = bytes(self.received[:most])
        del self.received[:most]
        self._process.hold(-len(data))
        if self.on_read:
            self.on_read(act)
        self.peer._changed(act)
        return data

    def shut_down(self, act: Act) -> None:
        self.peer.finished = True
        self.peer._changed(act)

    def close(self, act: Act, reset: bool = False) -> None:
        """Closing with bytes unread resets the connection."""
        self._order.note(act)
        self.closed, self.watcher = True, None
        if reset or self.received:
            self.peer.broken = True
        else:
            self.peer.finished = True
        self._process.hold(-len(self.received))
        self.received.clear()
        self.peer._changed(act)


class Listener(Socket):
    """Connections are made, and can be written to, before the program accepts them."""

    def __init__(self, process: "Process", address: Address) -> None:
        super().__init__(process, address)
        self.backlog: deque[Endpoint] = deque()

    def serves(self, host: str) -> bool:
        mine = self.address.host
        return mine in (host, "::") or (mine == "0.0.0.0" and ":" not in host)

    def admit(self, client: Address, server: Address, act: Act) -> Endpoint:
        self._order.note(act)
        near, far = Endpoint.pair(self._process, client, server)
        self.backlog.append(far)
        self._changed(act)
        return near

    def accept(self, act: Act) -> Endpoint:
        self._order.note(act)
        return self.backlog.popleft()


def is_local(host: str) -> bool:
    return host.removeprefix("::ffff:").startswith("127.") or host in ("::1", *_WILDCARDS)


class Network:
    def __init__(self, process: "Process") -> None:
        self._process = process
        self._listeners: dict[int | str, list[Listener]] = {}
        self._ports = Conflicts(process.clock)
        self._free_ports = (port for port in count(_FIRST_FREE_PORT) if port not in self._listeners)
        #: Told of each port that begins to listen.
        self.on_listen: Callable[[Address, Act], None] | None = None

    @property
    def listening(self) -> list[int | str]:
        """Ports and paths."""
        return [place for place, listeners in self._listeners.items() if listeners]

    def listen(self, host: str, port: int | None, act: Act) -> Listener:
        """Without a port, `host` is a path."""
        self._ports.write(act.at, act.what)
        if port is not None and not is_local(host):
            raise NetworkError("EADDRNOTAVAIL")
        listener = Listener(self._process, Address(host, 0 if port is None else port or next(self._free_ports)))
        others = self._listeners.setdefault(listener.address.port or host, [])
        if any(other.serves(host) or listener.serves(other.address.host) for other in others):
            raise NetworkError("EADDRINUSE")
        others.append(listener)
        if self.on_listen and listener.address.port:
            self.on_listen(listener.address, act)
        return listener

    def stop_listening(self, listener: Listener, act: Act) -> None:
        self._ports.write(act.at, act.what)
        self._listeners[listener.address.port or listener.address.host].remove(listener)
        while listener.backlog:
            listener.accept(act).close(act, reset=True)

    def connect(self, host: str, port: int | None, act: Act) -> Endpoint:
        self._ports.read(act.at, act.what, act.isolate)
        if port is None:
            if not (listeners := self._listeners.get(host)):
                raise NetworkError("ENOENT")
            return listeners[0].admit(Address("", 0), Address(host, 0), act)
        if not is_local(host):
            raise NetworkError("ENETUNREACH")
        host = {"::": "::1", "0.0.0.0": "127.0.0.1"}.get(host, host).removeprefix("::ffff:")
        for listener in self._listeners.get(port, ()):
            if listener.serves(host):
                client = Address("::1" if ":" in host else "127.0.0.1", next(self._free_ports))
                return listener.admit(client, Address(host, port), act)
        raise NetworkError("ECONNREFUSED")
