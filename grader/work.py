"""The work that a run did, named alike whichever API did it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from grader.pool_calls import calls_of
from simulator.trace import JobQueued, ResponseReceived, Trace, Worked

#: The APIs of a row do the same work, and the first lends it its name.
_ALIKE = (
    ("crypto.hash", "crypto.createHash", "crypto.subtle.digest"),
    ("crypto.createHmac", "crypto.subtle.sign", "crypto.subtle.verify"),
    ("zlib.gzip", "zlib.createGzip"),
    ("zlib.deflate", "zlib.createDeflate"),
    ("zlib.deflateRaw", "zlib.createDeflateRaw"),
    ("zlib.brotliCompress", "zlib.createBrotliCompress"),
    ("zlib.unzip", "zlib.createUnzip", "zlib.gunzip", "zlib.createGunzip", "zlib.inflate", "zlib.createInflate"),
    ("zlib.inflateRaw", "zlib.createInflateRaw"),
    ("zlib.brotliDecompress", "zlib.createBrotliDecompress"),
)
_ROWS = {api: row for row in _ALIKE for api in row}
#: Of the rest, files are read in too many ways, and clones, start-ups and random ids are the price of a design.
_COMPUTING = re.compile(r"crypto\.(hash|createHmac|pbkdf2|scrypt|hkdf|generateKeyPair)|zlib\.|recursion")
#: The body's size in hexadecimal, and its SHA-1.
_ETAG = re.compile(r'(?:W/)?"([0-9a-f]{1,12})-[A-Za-z0-9+/]{27}"')


@dataclass(frozen=True)
class Work:
    event: JobQueued | Worked
    name: str
    parameters: str
    size: int | None = None  # zlib's bytes, which a stream takes in pieces of any size

    @property
    def words(self) -> str:
        return f"{self.name} ({self.parameters})" if self.parameters else self.name

    @property
    def apis(self) -> list[str]:
        """All that could have done it."""
        return [api + form for api in _ROWS.get(self.name, (self.name,)) for form in ("", "Sync")]

    @property
    def is_computing(self) -> bool:
        return bool(_COMPUTING.match(self.name))


def work_done(trace: Trace) -> Iterator[Work]:
    """Without the hash that Express makes unasked, for the ETag of each body that it sends.

    Stacks hold no frame of a package, so each ETag is matched to a hash by its size.
    """
    etags = (_ETAG.fullmatch(dict(each.headers).get("etag", "")) for each in trace.of(ResponseReceived))
    unasked = Counter(f"digest=sha1 bytes={int(etag[1], 16)}" for etag in etags if etag)
    events: list[JobQueued | Worked] = [*(call.queued for call in calls_of(trace)), *trace.of(Worked)]
    for event in events:
        api = event.api.removesuffix("Sync")
        name = _ROWS.get(api, (api,))[0]
        if api == "crypto.createHash" and unasked[event.parameters]:
            unasked[event.parameters] -= 1
        elif api.startswith("zlib."):
            size, _, setting = event.parameters.removeprefix("bytes=").partition(" ")
            if int(size):
                yield Work(event, name, setting, int(size))
        elif " piece=" not in event.parameters:  # the last step of a hash stands for all of them
            yield Work(event, name, event.parameters)
