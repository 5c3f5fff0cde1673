"""zlib's functions on whole buffers. The work is done at the call, because the output's size sets the trips."""

import hashlib
import zlib
from collections.abc import Callable, Iterable
from random import Random

from simulator import costs, limits
from simulator.kernel.clock import FREE
from simulator.node.host_work import FUEL_PER_HOST_NS, HostWork, refuse_if_huge, too_much
from simulator.node.pool_calls import Caller, Failure, FirstUses, Form, Steps, pooled
from simulator.node.zlib_unpackers import TRUNCATED, BrotliUnpacker, Inflater, Problem, Unpacker

#: The most that one call may unpack to.
MAX_OUTPUT = 32 << 20

# The host's nanoseconds for a byte: by level, of the slowest data to pack; and of the easiest, and of unpacking.
DEFLATE_WORK = (0, 15, 15, 20, 20, 30, 60, 120, 700, 1800)
BROTLI_WORK = (4, 4, 8, 10, 15, 25, 30, 50, 70, 90, 600, 1000)
_PLAIN_WORK, UNPACK_WORK = 3, 4
_CALL_WORK, _WORTH_A_TRICK = 200_000, 100_000_000
_SAMPLES, _SAMPLE_SIZE = 16, 1024

#: What to add to windowBits, by the format. "unzip" takes either header.
_WINDOWS: dict[str, Callable[[int], int]] = {
    "zlib": lambda bits: bits,
    "gzip": lambda bits: bits + 16,
    "unzip": lambda bits: bits + 32,
    "raw": lambda bits: -max(9, bits),
}
_FORMATS = {"gzip": "gzip", "gunzip": "gzip", "deflateraw": "raw", "inflateraw": "raw", "unzip": "unzip"}


def window_bits(caller: Caller, bits: int) -> int:
    name = caller.api.removeprefix("zlib.").removeprefix("create").removesuffix("Sync").lower()
    return _WINDOWS[_FORMATS.get(name, "zlib")](bits)


def new_deflater(level: int, window: int, memory: int, way: int, dictionary: bytes) -> "zlib._Compress":
    preset = (dictionary,) if dictionary and window < 16 else ()
    return zlib.compressobj(level, zlib.DEFLATED, window, memory, way, *preset)


def brotli_settings(mode: int, quality: int, window: int) -> tuple[int, int, int]:
    return mode if mode in (1, 2) else 0, min(max(quality, 0), 11), min(max(window, 10), 24)


def estimate(caller: Caller, data: bytes, dense_work: int) -> tuple[float, float]:
    """How well a few samples compress, and so how long the host will take to pack all of the data."""
    ratio = hardest = _ratio(caller, data, range(0, len(data), max(_SAMPLE_SIZE, len(data) // _SAMPLES)))
    if len(data) * dense_work > _WORTH_A_TRICK:  # data can be made easy just where it is known to be sampled
        caller.isolate.process.meter.charge(len(data) * FUEL_PER_HOST_NS)
        starts = Random(hashlib.sha256(data).digest()).sample(range(len(data)), 4 * _SAMPLES)
        hardest = max(ratio, _ratio(caller, data, starts))
    # Noise has no matches to weigh, so deflate is as quick on it at every level.
    dense_work = min(dense_work, 20) if ratio > 0.95 and "brotli" not in caller.api.lower() else dense_work
    return ratio, len(data) * (_PLAIN_WORK + dense_work * min(1, hardest * 5))


def _ratio(caller: Caller, data: bytes, starts: Iterable[int]) -> float:
    samples = b"".join(data[start : start + _SAMPLE_SIZE] for start in starts)
    caller.isolate.process.meter.charge(limits.PER_POOL_JOB + len(samples) * 300)
    return len(zlib.compress(samples, 1)) / max(1, len(samples))


def _trips(
    caller: Caller, parameters: str, nanoseconds: float, output: bytes, chunk: int, most: int, problem: Problem | None
) -> Steps[bytes]:
    """A trip for each chunk of output that is filled, one that leaves a chunk unfilled, and one that flushes."""
    if min(chunk, most) < 1:
        raise ValueError("no room for output")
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
        if problem in (None, TRUNCATED) and not too_large:
            yield caller.trip("flush", FREE, parameters)
    if too_large:
        raise Failure(code="ERR_BUFFER_TOO_LARGE")
    if problem:
        raise Failure(**problem._asdict())
    return output


def _pack(
    caller: Caller, data: bytes, settings: tuple[object, ...], dense_work: int, compute: Callable[[], bytes]
) -> bytes:
    work = _CALL_WORK + estimate(caller, data, dense_work)[1]
    refuse_if_huge(caller, work, "Use less data or a lower level")
    return caller.isolate.process.part(HostWork).reserve(caller, work, (*settings, data), compute)()


@pooled("zlib.gzip")
@pooled("zlib.deflate")
@pooled("zlib.deflateRaw")
def deflate(
    caller: Caller, data: bytes, chunk: int, most: int, bits: int, dictionary: bytes, level: int, memory: int, way: int
) -> Steps[bytes]:
    level, window = 6 if level < 0 else level, window_bits(caller, bits)

    def compute() -> bytes:
        packer = new_deflater(level, window, memory, way, dictionary)
        return packer.compress(data) + packer.flush()

    output = _pack(caller, data, ("deflate", level, window, memory, way, dictionary), DEFLATE_WORK[level], compute)
    nanoseconds = costs.compression(len(data), len(output) / max(1, len(data)), costs.DEFLATE[level])
    return _trips(caller, f"bytes={len(data)} level={level}", nanoseconds, output, chunk, most, None)


@pooled("zlib.brotliCompress")
def brotli_compress(
    caller: Caller, data: bytes, chunk: int, most: int, mode: int, quality: int, window: int
) -> Steps[bytes]:
    import brotli

    mode, quality, window = brotli_settings(mode, quality, window)

    def compute() -> bytes:
        return bytes(brotli.compress(data, mode, quality, window))

    output = _pack(caller, data, ("brotli", mode, quality, window), BROTLI_WORK[quality], compute)
    nanoseconds = costs.compression(len(data), len(output) / max(1, len(data)), costs.BROTLI[quality])
    return _trips(caller, f"bytes={len(data)} quality={quality}", nanoseconds, output, chunk, most, None)


def _unpack(caller: Caller, data: bytes, chunk: int, most: int, unpacker: Unpacker) -> Steps[bytes]:
    """Unpacking is about as quick as a cache would be, so it is done every time, and paid for in fuel."""
    process = caller.isolate.process
    output, problem = unpacker.take(caller, data, min(most, MAX_OUTPUT) + 1, True)
    if len(output) > MAX_OUTPUT and most > MAX_OUTPUT:
        raise too_much(caller, f"this data unpacks to more than the {MAX_OUTPUT >> 20} MB that it allows")
    process.meter.charge(limits.PER_POOL_JOB + (len(data) + len(output)) * UNPACK_WORK * FUEL_PER_HOST_NS)
    caller.keep(output)
    return _trips(caller, f"bytes={len(data)}", len(output) * costs.INFLATE_BYTE, output, chunk, most, problem)


@pooled("zlib.gunzip")
@pooled("zlib.inflate")
@pooled("zlib.inflateRaw")
@pooled("zlib.unzip")
def inflate(
    caller: Caller, data: bytes, chunk: int, most: int, bits: int, dictionary: bytes, lenient: bool
) -> Steps[bytes]:
    return _unpack(caller, data, chunk, most, Inflater(window_bits(caller, bits), dictionary, lenient))


@pooled("zlib.brotliDecompress")
def brotli_decompress(caller: Caller, data: bytes, chunk: int, most: int) -> Steps[bytes]:
    return _unpack(caller, data, chunk, most, BrotliUnpacker())
