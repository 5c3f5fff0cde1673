"""What a simulated client sends."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from simulator.results import ProgramError

_TOKEN = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_WRITTEN = re.compile(
    r"\s*(?:(\d+(?:\.\d+)?)(ms|s)?\s+)?(?:([A-Za-z-]+)\s+)?(?::(\d{1,5}))?(/\S*)(?:\s+(.*))?", re.DOTALL
)
_LATEST_MS = 10**12


@dataclass(frozen=True)
class Request:
    """One HTTP request, on a connection of its own.

    `at_ms` counts from when the program first listens on `port`, or on any port if that is None. So it does not
    depend on how long a program takes to start. With `bytes_per_second`, the client is slow to read its response.
    """

    path: str = "/"
    at_ms: float = 0
    method: str = "GET"
    headers: tuple[tuple[str, str], ...] = ()  # a mapping will do
    body: str = ""
    port: int | None = None
    bytes_per_second: int | None = None

    def __post_init__(self) -> None:
        pairs = self.headers.items() if isinstance(self.headers, Mapping) else self.headers
        object.__setattr__(self, "headers", tuple((name, str(value).strip()) for name, value in pairs))
        object.__setattr__(self, "method", self.method.upper())
        if not re.fullmatch(r"/[!-~]*", self.path):
            raise ProgramError(f"A request's path must begin with / and be percent-encoded, unlike {self.path!r}.")
        if not _TOKEN.fullmatch(self.method):
            raise ProgramError(f"{self.method!r} is not an HTTP method.")
        if not 0 <= self.at_ms <= _LATEST_MS:
            raise ProgramError(f"A request's time must be from 0 to {_LATEST_MS:,} ms.")
        if self.port is not None and not 0 < self.port < 65536:
            raise ProgramError("A request's port must be from 1 to 65535.")
        if self.bytes_per_second is not None and self.bytes_per_second < 1:
            raise ProgramError("A client must read at least one byte a second.")
        self._check_headers()

    def _check_headers(self) -> None:
        for name, value in self.headers:
            if not _TOKEN.fullmatch(name) or not re.fullmatch(r"[ -~]*", value):
                raise ProgramError(f"{name!r} with the value {value!r} is not an HTTP header.")
            if name.lower() in ("content-length", "transfer-encoding"):
                raise ProgramError(f"Leave out the {name} header: the client works it out.")
        if sum(name.lower() == "host" for name, _ in self.headers) > 1:
            raise ProgramError("A request can have only one Host header.")

    @property
    def size(self) -> int:
        return len(self.path) + len(self.body.encode(errors="replace")) + sum(len(n) + len(v) for n, v in self.headers)

    @classmethod
    def parse(cls, text: str) -> "Request":
        """Read `[TIME] [METHOD] [:PORT]/PATH [BODY]`, such as `100ms POST /sum [1,2]`. A body like that is JSON."""
        if not (found := _WRITTEN.fullmatch(text)):
            raise ProgramError(f"A request is written [TIME] [METHOD] [:PORT]/PATH [BODY], not {text!r}.")
        time, unit, method, port, path, body = found.groups(default="")
        kind = "application/json" if body.startswith(("{", "[")) else "text/plain"
        at_ms = float(time or 0) * (1000 if unit == "s" else 1)
        headers = (("Content-Type", kind),) if body else ()
        return cls(path, at_ms, method or ("POST" if body else "GET"), headers, body, int(port) if port else None)
