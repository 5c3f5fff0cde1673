"""zlib's streams. A request is one trip: it may add input, and gives as much output as the guest has room for.

A stream's output depends on all that came before, so the work is done in every run, and paid for in fuel.
"""

from collections.abc import Callable
from dataclasses import dataclass
from zlib import Z_FINISH, Z_NO_FLUSH

from simulator import costs
from simulator.isolate import Isolate
from simulator.node import zlib
from simulator.node.host_work import FUEL_PER_HOST_NS, too_much
from simulator.node.pool_calls import Caller, Failure, FirstUses, Steps, pooled
from simulator.node.zlib_unpackers import BrotliUnpacker, Inflater, Problem, Unpacker
from simulator.ops import op

# About what the host's library keeps for one stream.
_ZLIB_MEMORY, _BROTLI_MEMORY = 300 << 10, 8 << 20
_SETUP_WORK = 100_000


@dataclass(slots=True)
class Packer:
    #: From input and a kind of flush to output.
    pack: Callable[[bytes, int], bytes]
    #: Nanoseconds for a byte that hardly compresses: in Node, and for the host.
    dense_byte: int
    dense_work: int
    #: Its level or quality, as the trace gives it.
    setting: str
    finished: bool = False
    #: Output that the guest has not had room for yet, and Node's time for each byte of it.
    waiting: memoryview = memoryview(b"")  # noqa: RUF009  (it cannot be changed)
    per_byte: float = 0

    def take(self, caller: Caller, data: bytes, flush: int, room: int) -> tuple[bytes, float]:
        """The output, and how long Node takes over it."""
        if not self.waiting and not self.finished:
            ratio, work = zlib.estimate(caller, data, self.dense_work)
            _pay(caller, work)
            self.waiting, self.finished = memoryview(self.pack(data, flush)), flush == Z_FINISH
            nanoseconds = costs.compression(len(data), ratio, self.dense_byte)
            if len(self.waiting) <= room:
                output, self.waiting = bytes(self.waiting), memoryview(b"")
                return output, nanoseconds
            self.per_byte = nanoseconds / len(self.waiting)
        output, self.waiting = bytes(self.waiting[:room]), self.waiting[room:]
        return output, len(output) * self.per_byte


class Coders:
    """The streams that are open, with the memory that each is counted as."""

    def __init__(self, isolate: Isolate) -> None:
        self.open: dict[int, tuple[Packer | Unpacker, int]] = {}


def _pay(caller: Caller, nanoseconds: float) -> None:
    meter = caller.isolate.process.meter
    meter.fuel += int(nanoseconds * FUEL_PER_HOST_NS)
    if meter.fuel > meter.limit:
        raise too_much(caller, "the program has streamed more data through zlib than it allows")


def _trip(
    caller: Caller, number: int, data: bytes, flush: int, room: int, memory: int, make: Callable[[], Packer | Unpacker]
) -> Steps[bytes]:
    isolate = caller.isolate
    isolate.part(FirstUses).pay("zlib", costs.FIRST_ZLIB)
    coders, room, nanoseconds = isolate.part(Coders).open, min(room, zlib.MAX_OUTPUT), 0.0
    if number not in coders:
        _pay(caller, _SETUP_WORK)
        isolate.process.hold(memory)
        coders[number], nanoseconds = (make(), memory), costs.ZLIB_SETUP
    coder = coders[number][0]
    problem: Problem | None = None
    parameters = f"bytes={len(data)}"
    if isinstance(coder, Packer):
        parameters += f" {coder.setting}"
        output, took = coder.take(caller, data, flush, room)
    else:
        output, problem = coder.take(caller, data, room, flush == Z_FINISH)
        _pay(caller, (len(data) + len(output)) * zlib.UNPACK_WORK)
        took = len(output) * costs.INFLATE_BYTE
    caller.keep(output)
    yield caller.trip("write", costs.data_dependent(nanoseconds + took), parameters)
    if problem:
        raise Failure(**problem._asdict())
    return output


@pooled("zlib.createGzip")
@pooled("zlib.createDeflate")
@pooled("zlib.createDeflateRaw")
def deflate(
    caller: Caller,
    number: int,
    data: bytes,
    flush: int,
    room: int,
    bits: int,
    dictionary: bytes,
    level: int,
    memory: int,
    way: int,
) -> Steps[bytes]:
    level = 6 if level < 0 else level

    def make() -> Packer:
        deflater = zlib.new_deflater(level, zlib.window_bits(caller, bits), memory, way, dictionary)
        return Packer(
            lambda more, kind: deflater.compress(more) + deflater.flush(kind),
            costs.DEFLATE[level],
            zlib.DEFLATE_WORK[level],
            f"level={level}",
        )

    return _trip(caller, number, data, flush, room, _ZLIB_MEMORY, make)


@pooled("zlib.createBrotliCompress")
def brotli_compress(
    caller: Caller, number: int, data: bytes, flush: int, room: int, mode: int, quality: int, window: int
) -> Steps[bytes]:
    import brotli

    mode, quality, window = zlib.brotli_settings(mode, quality, window)

    def make() -> Packer:
        packer = brotli.Compressor(mode, quality, window)

        def pack(more: bytes, kind: int) -> bytes:
            output: bytes = packer.process(more)
            return output if kind == Z_NO_FLUSH else output + (packer.finish() if kind == Z_FINISH else packer.flush())

        return Packer(pack, costs.BROTLI[quality], zlib.BROTLI_WORK[quality], f"quality={quality}")

    return _trip(caller, number, data, flush, room, _BROTLI_MEMORY, make)


@pooled("zlib.createGunzip")
@pooled("zlib.createInflate")
@pooled("zlib.createInflateRaw")
@pooled("zlib.createUnzip")
def inflate(
    caller: Caller, number: int, data: bytes, flush: int, room: int, bits: int, dictionary: bytes, lenient: bool
) -> Steps[bytes]:
    window = zlib.window_bits(caller, bits)
    return _trip(caller, number, data, flush, room, _ZLIB_MEMORY, lambda: Inflater(window, dictionary, lenient))


@pooled("zlib.createBrotliDecompress")
def brotli_decompress(caller: Caller, number: int, data: bytes, flush: int, room: int) -> Steps[bytes]:
    return _trip(caller, number, data, flush, room, _BROTLI_MEMORY, BrotliUnpacker)


@op("zlib.close")
def close(isolate: Isolate, number: int) -> None:
    if closed := isolate.part(Coders).open.pop(number, None):
        isolate.process.hold(-closed[1])
