"""SharedArrayBuffer.

Each isolate has its own copy of a shared buffer. Only one guest runs at a time, and it is given the latest
bytes first, so all see one memory. The guest asks before each access, which lets other threads go in between
and logs who came first. After `_EXACT` accesses it asks only now and then, and a search is no longer complete.
"""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from simulator import limits
from simulator.isolate import Isolate
from simulator.kernel.clock import Interleaved, Moment
from simulator.kernel.conflicts import Conflicts
from simulator.ops import op
from simulator.recorder import describe
from simulator.results import StopReason
from simulator.runaway import Stuck

if TYPE_CHECKING:
    from simulator.process import Process

_EXACT = 300
#: Accesses between two questions after that. With the one that asks, the count is odd, so that `a[0]++` gets split.
_BATCH = 4000
_WIDEST = 16  # words; a wider access counts as one to the whole buffer


@dataclass(frozen=True, slots=True)
class Access(Interleaved):
    thread: int
    writes: bool
    stack: str

    def __str__(self) -> str:
        return describe("write to shared memory" if self.writes else "read of shared memory", self.stack, self.thread)


@dataclass(eq=False)
class SharedBuffer:
    id: int
    size: int
    #: The latest bytes: inside the last guest that ran, or our own copy if it has ended.
    latest: memoryview
    whole: Conflicts
    words: dict[int, Conflicts] = field(default_factory=dict)


class SharedMemory:
    def __init__(self, process: "Process") -> None:
        self.buffers: dict[int, SharedBuffer] = {}
        self.spinners: list[Sharing] = []
        self.allowance = 0 if process.program.fuel else limits.SHARED_FUEL


class Sharing:
    """One isolate's side of it."""

    def __init__(self, isolate: Isolate) -> None:
        self._isolate, self._memory = isolate, isolate.process.part(SharedMemory)
        self.views: dict[SharedBuffer, memoryview] = {}
        self.busy_flag: memoryview | None = None
        self._accesses = self.granted = self._fuel = 0
        self._seen: list[bytes] = []
        self._woken_at: Moment | None = None

    def buffer(self, number: int) -> SharedBuffer:
        return self._memory.buffers[number]

    @property
    def inside_atomics(self) -> bool:
        return bool(self.busy_flag and self.busy_flag[0])

    def before_running(self) -> None:
        for buffer, view in self.views.items():
            if buffer.latest is not view:
                self._isolate.process.meter.charge(buffer.size * limits.PER_SHARED_BYTE + limits.PER_JOB_RECORD)
                view[:] = buffer.latest
                buffer.latest = view

    def after_running(self) -> None:
        for spinner in [spinner for spinner in self._memory.spinners if spinner._seen != spinner._contents()]:
            self._memory.spinners.remove(spinner)
            spinner._woken_at = self._isolate.thread.now
            spinner._isolate.thread.wake()

    def leave(self) -> None:
        for buffer, view in self.views.items():
            if buffer.latest is view:
                self._isolate.process.hold(buffer.size)
                buffer.latest = memoryview(bytes(view))
        self.views.clear()

    def access(self, buffer: SharedBuffer, offset: int, size: int, writes: bool | int, stack: str) -> int:
        """Wait for this access's turn. Returns how many more the guest may make without asking.

        For a compareExchange, `writes` is the number that must be there for it to write.
        """
        isolate, process = self._isolate, self._isolate.process
        if process.running_workers:
            used, self._fuel = isolate.sandbox.fuel - self._fuel, isolate.sandbox.fuel
            refund = min(used, self.granted * limits.PER_SHARED_ACCESS, self._memory.allowance)
            self._memory.allowance -= refund
            process.meter.limit += refund
        now = isolate.thread.mark()
        if not isinstance(writes, bool):
            writes = int.from_bytes(buffer.latest[offset : offset + size], "little") == writes % (1 << 8 * size)
        self._log(buffer, offset, size, Access(isolate.id, writes, stack), now)
        alone = not process.running_workers
        self._accesses += not alone
        exact = self._accesses <= _EXACT and not alone
        process.approximate |= not exact and not alone
        self.granted = 0 if exact else _BATCH * (1 + sum(other.size for other in self.views) // (1 << 20))
        return self.granted

    def _log(self, buffer: SharedBuffer, offset: int, size: int, access: Access, at: Moment) -> None:
        words = range(offset // 4, (offset + size + 3) // 4)
        if len(words) > _WIDEST:
            buffer.whole.write(at, access)
            return
        buffer.whole.read(at, access, access.thread)
        for word in words:
            conflicts = buffer.words.get(word) or buffer.words.setdefault(word, Conflicts(self._isolate.clock))
            if access.writes:
                conflicts.write(at, access)
            else:
                conflicts.read(at, access, access.thread)

    def await_change(self, stack: str) -> None:
        """For a loop that only reads: sleep until memory differs from what it was a lap ago."""
        isolate = self._isolate
        if self._seen != (contents := self._contents()):
            self._seen = contents
            return
        isolate.stuck = Stuck(StopReason.ENDLESS, "is in a loop that waits for shared memory to change", stack)
        self._memory.spinners.append(self)
        try:
            isolate.thread.sleep()
        finally:
            isolate.stuck = None
            if self in self._memory.spinners:
                self._memory.spinners.remove(self)
        assert self._woken_at
        isolate.thread.mark(self._woken_at)

    def _contents(self) -> list[bytes]:
        self._isolate.process.meter.charge_copy(sum(buffer.size for buffer in self.views))
        return [bytes(buffer.latest) for buffer in self.views]


def sharing(isolate: Isolate) -> Sharing:
    isolate.sharing = isolate.sharing or Sharing(isolate)
    return isolate.sharing


@op("shared.map")
def map_buffer(isolate: Isolate, number: int | None, address: int, size: int, busy_flag: int) -> int:
    """The guest's copy of a buffer is at this address. Without a number, it is the first to have it."""
    mine, view = sharing(isolate), isolate.sandbox.view(address, size)
    mine.busy_flag = isolate.sandbox.view(busy_flag, 1)
    buffers = isolate.process.part(SharedMemory).buffers
    if number is None:
        number = len(buffers) + 1
        buffers[number] = SharedBuffer(number, size, view, Conflicts(isolate.clock))
    mine.views[buffers[number]] = view
    return number


@op("shared.unused")
def forgo_batch(isolate: Isolate) -> None:
    """The guest did not make all the accesses that it was granted, so its fuel went on something else."""
    sharing(isolate).granted = 0


@op("shared.access")
def access(isolate: Isolate, number: int, offset: int, size: int, writes: bool | int, stack: str) -> int:
    mine = sharing(isolate)
    return mine.access(mine.buffer(number), offset, size, writes, stack)
