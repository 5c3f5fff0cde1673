"""zlib's functions on whole buffers. The work is done at the call, because the output's size sets the trips."""

import zlib
from collections.abc import Callable

from simulator import costs, limits
from simulator.kernel.clock import FREE
from simulator.node.host_work import FUEL_PER_NS, HostWork, refuse_if_huge, too_much
from simulator.node.pool_calls import Caller, Failure, FirstUses, Form, Steps, pooled

#: The most that one call may unpack to.
MAX_OUTPUT = 64 << 20

# The host's nanoseconds for a byte: by level, of the slowest data to pack; and of the easiest, and of unpacking.
_DEFLATE_WORK = (0, 15, 15, 20, 20, 30, 60, 120, 700, 1800)
_BROTLI_WORK = (4, 4, 8, 10, 15, 25, 30, 50, 70, 90, 600, 1000)
_PLAIN_WORK, _UNPACK_WORK = 3, 4
_CALL_WORK = 200_000
_SAMPLES, _SAMPLE_SIZE = 16, 1024

_GZIP_MAGIC = b"\x1f\x8b"
_TRUNCATED = (-5, "Z_BUF_ERROR", "unexpected end of file")
#: What to add to windowBits, by the format. "unzip" takes either header.
_WINDOWS: dict[str, Callable[[int], int]] = {
    "zlib": lambda bits: bits,
    "gzip": lambda bits: bits + 16,
    "unzip": lambda bits: bits + 32,
    "raw": lambda bits: -max(9, bits),
}
_FORMATS = {"gzip": "gzip", "gunzip": "gzip", "deflateRaw": "raw", "inflateRaw": "raw", "unzip": "unzip"}

#: errno, code, message
Problem = tuple[int, str, str]


def _window(caller: Caller, bits: int) -> int:
    return _WINDOWS[_FORMATS.get(caller.api.removeprefix("zlib.").removesuffix("Sync"), "zlib")](bits)


def _trips(
    caller: Caller, parameters: str, nanoseconds: float, output: bytes, chunk: int, most: int, problem: Problem | None
) -> Steps[bytes]:
    """A trip for each chunk of output that is filled, one that leaves a chunk unfilled, and one that flushes."""
    caller.isolate.part(FirstUses).pay("zlib", costs.FIRST_ZLIB)
    nanoseconds += costs.ZLIB_SETUP
    too_large = len(output) > most
    passes = min(len(output), most) // chunk + 1
    if caller.form is Form.SYNC:
        yield caller.trip("write", costs.data_dependent(nanoseconds), parameters)
    else:
        trip = caller.trip("write", costs.data_dependent(nanoseconds / passes), parameters)
        for _ in range(passes):
            yield trip
        if problem in (None, _TRUNCATED) and not too_large:
            yield caller.trip("flush", FREE, parameters)
    if too_large:
        raise Failure(code="ERR_BUFFER_TOO_LARGE")
    if problem:
        raise Failure(errno=problem[0], code=problem[1], message=problem[2])
    return output


def _pack(
    caller: Caller, data: bytes, settings: tuple[object, ...], dense_work: int, compute: Callable[[], bytes]
) -> bytes:
    """How well a few samples compress tells how long all of it will take."""
    step = max(_SAMPLE_SIZE, len(data) // _SAMPLES)
    samples = b"".join(data[start : start + _SAMPLE_SIZE] for start in range(0, len(data), step))
    caller.isolate.process.meter.fuel += limits.PER_POOL_JOB + len(samples) * 300
    ratio = len(zlib.compress(samples, 1)) / max(1, len(samples))
    # Noise has no matches to weigh, so deflate is as quick on it at every level.
    dense_work = min(dense_work, 20) if ratio > 0.95 and "brotli" not in caller.api else dense_work
    work = _CALL_WORK + len(data) * (_PLAIN_WORK + dense_work * min(1, ratio * 5))
    refuse_if_huge(caller, work, "Use less data or a lower level")
    return caller.isolate.process.part(HostWork).reserve(caller, work, (*settings, data), compute)()


@pooled("zlib.gzip")
@pooled("zlib.deflate")
@pooled("zlib.deflateRaw")
def deflate(
    caller: Caller, data: bytes, chunk: int, most: int, bits: int, dictionary: bytes, level: int, memory: int, way: int
) -> Steps[bytes]:
    level, window = 6 if level < 0 else level, _window(caller, bits)

    def compute() -> bytes:
        preset = (dictionary,) if dictionary and window < 16 else ()
        packer = zlib.compressobj(level, zlib.DEFLATED, window, memory, way, *preset)
        return packer.compress(data) + packer.flush()

    output = _pack(caller, data, ("deflate", level, window, memory, way, dictionary), _DEFLATE_WORK[level], compute)
    nanoseconds = costs.compression(len(data), len(output) / max(1, len(data)), costs.DEFLATE[level])
    return _trips(caller, f"bytes={len(data)} level={level}", nanoseconds, output, chunk, most, None)


@pooled("zlib.brotliCompress")
def brotli_compress(
    caller: Caller, data: bytes, chunk: int, most: int, mode: int, quality: int, window: int
) -> Steps[bytes]:
    import brotli

    mode, quality, window = mode if mode in (1, 2) else 0, min(max(quality, 0), 11), min(max(window, 10), 24)

    def compute() -> bytes:
        return bytes(brotli.compress(data, mode, quality, window))

    output = _pack(caller, data, ("brotli", mode, quality, window), _BROTLI_WORK[quality], compute)
    nanoseconds = costs.compression(len(data), len(output) / max(1, len(data)), costs.BROTLI[quality])
    return _trips(caller, f"bytes={len(data)} quality={quality}", nanoseconds, output, chunk, most, None)


def _unpack(
    caller: Caller, data: bytes, chunk: int, most: int, unpack: Callable[[int], tuple[bytes, Problem | None]]
) -> Steps[bytes]:
    """Unpacking is about as quick as a cache would be, so it is done every time, and paid for in fuel."""
    process = caller.isolate.process
    output, problem = unpack(min(most, MAX_OUTPUT) + 1)
    if len(output) > MAX_OUTPUT and most > MAX_OUTPUT:
        raise too_much(caller, f"this data unpacks to more than the {MAX_OUTPUT >> 20} MB that it allows")
    process.meter.fuel += limits.PER_POOL_JOB + (len(data) + len(output)) * _UNPACK_WORK * FUEL_PER_NS
    caller.keep(output)
    return _trips(caller, f"bytes={len(data)}", len(output) * costs.INFLATE_BYTE, output, chunk, most, problem)


@pooled("zlib.gunzip")
@pooled("zlib.inflate")
@pooled("zlib.inflateRaw")
@pooled("zlib.unzip")
def inflate(
    caller: Caller, data: bytes, chunk: int, most: int, bits: int, dictionary: bytes, lenient: bool
) -> Steps[bytes]:
    """With `lenient`, data that stops short is no error."""
    window = _window(caller, bits)

    def unpack(room: int) -> tuple[bytes, Problem | None]:
        pieces, rest = [], data
        while True:
            unpacker = zlib.decompressobj(window, dictionary)
            try:
                pieces.append(unpacker.decompress(rest, room))
            except zlib.error as error:
                return b"".join(pieces), _problem(str(error), bool(dictionary))
            room, rest = room - len(pieces[-1]), unpacker.unused_data
            # Gzip files may be joined end to end, and padded with zeros.
            if not (room and unpacker.eof and data.startswith(_GZIP_MAGIC) and rest[:1].strip(b"\0")):
                return b"".join(pieces), None if unpacker.eof or lenient else _TRUNCATED
            meter = caller.isolate.process.meter
            meter.fuel += limits.PER_RECORD + len(rest) * limits.PER_COPIED_BYTE
            if meter.fuel > meter.limit:
                raise too_much(caller, "this data has more parts than it allows")

    return _unpack(caller, data, chunk, most, unpack)


def _problem(text: str, has_dictionary: bool) -> Problem:
    """From Python's "Error -3 while decompressing data: incorrect header check"."""
    if "zdict" in text or text.startswith("Error 2 "):
        return 2, "Z_NEED_DICT", "Bad dictionary" if has_dictionary else "Missing dictionary"
    return -3, "Z_DATA_ERROR", text.partition(": ")[2]


@pooled("zlib.brotliDecompress")
def brotli_decompress(caller: Caller, data: bytes, chunk: int, most: int) -> Steps[bytes]:
    import brotli

    def unpack(room: int) -> tuple[bytes, Problem | None]:
        unpacker = brotli.Decompressor()
        try:
            output = unpacker.process(data, output_buffer_limit=room)
        except brotli.error:  # it does not say which rule of the format was broken
            return b"", (-1, "ERR__ERROR_FORMAT", "Decompression failed")
        return output, None if unpacker.is_finished() else _TRUNCATED

    return _unpack(caller, data, chunk, most, unpack)
