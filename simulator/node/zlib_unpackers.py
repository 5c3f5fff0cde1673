"""Unpacking, a bounded piece at a time, for zlib's functions and its streams alike."""

import zlib
from typing import NamedTuple, Protocol

from simulator import limits
from simulator.node.host_work import too_much
from simulator.node.pool_calls import Caller


class Problem(NamedTuple):
    """The fields of Node's error."""

    errno: int
    code: str
    message: str


TRUNCATED = Problem(-5, "Z_BUF_ERROR", "unexpected end of file")
_GZIP_MAGIC = b"\x1f\x8b"


class Unpacker(Protocol):
    def take(self, caller: Caller, data: bytes, room: int, last: bool) -> tuple[bytes, Problem | None]:
        """Add `data` to the input, and give at most `room` bytes. If it gives that many, there may be more."""


class Inflater:
    def __init__(self, window: int, dictionary: bytes, lenient: bool) -> None:
        """With `lenient`, data that stops short is no error."""
        self._window, self._dictionary, self._lenient = window, dictionary, lenient
        self._member = zlib.decompressobj(window, dictionary)
        self._start = self._rest = b""

    def take(self, caller: Caller, data: bytes, room: int, last: bool) -> tuple[bytes, Problem | None]:
        self._start = (self._start + data[:2])[:2]
        self._rest += data
        meter, pieces = caller.isolate.process.meter, []
        while room:
            meter.fuel += limits.PER_RECORD + len(self._rest) * limits.PER_COPIED_BYTE
            if meter.fuel > meter.limit:
                raise too_much(caller, "the program has unpacked more than it allows")
            if self._member.eof:
                # Gzip files may be joined end to end, and padded with zeros.
                if not (self._start == _GZIP_MAGIC and self._rest[:1].strip(b"\0")):
                    self._rest = b""
                    break
                self._member = zlib.decompressobj(self._window, self._dictionary)
            try:
                pieces.append(self._member.decompress(self._rest, room))
            except zlib.error as error:
                return b"".join(pieces), _problem(str(error), bool(self._dictionary))
            room -= len(pieces[-1])
            self._rest = self._member.unused_data if self._member.eof else self._member.unconsumed_tail
            if not self._member.eof:
                return b"".join(pieces), TRUNCATED if room and last and not self._lenient else None
        return b"".join(pieces), None


def _problem(text: str, has_dictionary: bool) -> Problem:
    """From Python's "Error -3 while decompressing data: incorrect header check"."""
    if "zdict" in text or text.startswith("Error 2 "):
        return Problem(2, "Z_NEED_DICT", "Bad dictionary" if has_dictionary else "Missing dictionary")
    return Problem(-3, "Z_DATA_ERROR", text.partition(": ")[2])


class BrotliUnpacker:
    def __init__(self) -> None:
        import brotli

        self._unpacker, self._error = brotli.Decompressor(), brotli.error
        #: Its limit on output is a loose one.
        self._surplus = b""

    def take(self, caller: Caller, data: bytes, room: int, last: bool) -> tuple[bytes, Problem | None]:
        unpacker, output = self._unpacker, self._surplus
        try:
            if not unpacker.is_finished() and (data or len(output) < room):
                output += unpacker.process(data, output_buffer_limit=room)
        except self._error:  # it does not say which rule of the format was broken
            return b"", Problem(-1, "ERR__ERROR_FORMAT", "Decompression failed")
        self._surplus = output[room:]
        return output[:room], TRUNCATED if last and len(output) < room and not unpacker.is_finished() else None
