"""Simulated clients: they send `Program.requests` from outside the program, each on a connection of its own."""

from functools import partial
from typing import TYPE_CHECKING

import h11

from simulator import limits
from simulator.kernel.clock import MS, SECOND, Moment
from simulator.network import Act, Address, Endpoint, Network, NetworkError
from simulator.requests import Request
from simulator.trace import Event, RequestFailed, RequestRead, RequestSent, ResponseReceived

if TYPE_CHECKING:
    from simulator.process import Process

#: The trace keeps this much of a response's body.
KEPT_BODY = 64 << 10
#: A slow client reads this much at a time.
_SIP = 64 << 10
#: Of clients that start together, each is this far behind the last, so that their order is certain.
_STAGGER = 1


class Clients:
    def __init__(self, process: "Process") -> None:
        self._process = process
        self._unsent = dict(enumerate(process.program.requests))
        self._unanswered = len(self._unsent)
        process.part(Network).on_listen = self._begin

    def _begin(self, address: Address, act: Act) -> None:
        for number, request in list(self._unsent.items()):
            if request.port in (None, address.port):
                del self._unsent[number]
                at = act.at.plus(round(request.at_ms * MS) + (number + 1) * _STAGGER)
                client = Client(self._process, number, request)
                self._process.kernel.at(at.value, partial(client.send, address, at))

    def finished(self) -> None:
        self._unanswered -= 1
        if not self._unanswered:
            self._process.horizon.clients_are_served()


class Client:
    _endpoint: Endpoint

    def __init__(self, process: "Process", number: int, request: Request) -> None:
        self._process, self._number, self._request = process, number, request
        self._http = h11.Connection(h11.CLIENT)
        self._head: h11.Response | None = None
        self._body, self._size = b"", 0
        self._resting = False

    def __str__(self) -> str:
        return f"the client's {self._request.method} {self._request.path}"

    def send(self, address: Address, at: Moment) -> None:
        request, act = self._request, Act(at, None, self)
        self._record(act, RequestSent, request.method, request.path, address.port)
        try:
            host = "127.0.0.1" if address.host == "::" else address.host
            self._endpoint = self._process.part(Network).connect(host, address.port, act)
        except NetworkError as error:
            self._record(act, RequestFailed, error.code)
            self._process.part(Clients).finished()
            return
        self._endpoint.watcher, self._endpoint.peer.on_read = self._read, self._was_read
        self._endpoint.send(self._message(address.port), act)

    def _message(self, port: int) -> bytes:
        request, body = self._request, self._request.body.encode(errors="replace")
        given = {name.lower() for name, _ in request.headers}
        headers = [*([] if "host" in given else [("Host", f"localhost:{port}")]), *request.headers]
        if body or request.method in ("POST", "PUT", "PATCH"):
            headers.append(("Content-Length", str(len(body))))
        head = h11.Request(method=request.method, target=request.path, headers=headers)
        return self._http.send(head) + self._http.send(h11.Data(body)) + self._http.send(h11.EndOfMessage())

    def _was_read(self, act: Act) -> None:
        self._endpoint.peer.on_read = None
        assert act.isolate
        act.isolate.record(RequestRead, self._number)

    def _read(self, cause: Act) -> None:
        """A client reads at the very moment at which the server writes, so the two never race."""
        endpoint, rate, act = self._endpoint, self._request.bytes_per_second, Act(cause.at, None, self)
        while endpoint.readable and not (endpoint.closed or self._resting):
            self._process.meter.charge(limits.PER_CLIENT_READ)
            try:
                data = endpoint.receive(_SIP if rate else len(endpoint.received), act) or b""
                self._http.receive_data(data)
                self._parse(cause)
            except NetworkError as error:
                self._finish(cause, RequestFailed, error.code)
            except h11.RemoteProtocolError:
                self._finish(cause, RequestFailed, "EPROTO" if data else "ECONNRESET")
            if rate and not endpoint.closed:
                self._rest(act.at.plus(len(data) * SECOND // rate))

    def _rest(self, until: Moment) -> None:
        def go_on() -> None:
            self._resting = False
            self._read(Act(until, None, self))

        self._resting = True
        self._process.kernel.at(until.value, go_on)

    def _parse(self, act: Act) -> None:
        while (event := self._http.next_event()) is not h11.NEED_DATA:
            self._process.meter.charge(limits.PER_CLIENT_READ)
            if isinstance(event, h11.Response):
                self._head = event
            elif isinstance(event, h11.Data):
                self._body += event.data[: KEPT_BODY - len(self._body)]
                self._size += len(event.data)
            elif isinstance(event, h11.EndOfMessage) and (head := self._head):
                headers = tuple((name.decode(), value.decode("latin-1")) for name, value in head.headers)
                body = self._body.decode(errors="replace")
                self._finish(act, ResponseReceived, head.status_code, headers, body, self._size)
                return
            elif not isinstance(event, h11.InformationalResponse):  # the server has left HTTP behind
                self._finish(act, RequestFailed, "EPROTO")
                return

    def _finish(self, cause: Act, kind: type[Event], *fields: object) -> None:
        self._record(cause, kind, *fields)
        self._endpoint.close(Act(cause.at, None, self))
        self._process.part(Clients).finished()

    def _record(self, act: Act, kind: type[Event], *fields: object) -> None:
        if act.isolate:
            act.isolate.record(kind, self._number, *fields)
        else:
            self._process.isolates[0].record_from_outside(kind, self._number, *fields)
