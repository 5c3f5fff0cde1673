"""The limits of one run. All but the two backstops count work, so a run stops at the same place on any machine."""

import gc
import time

from simulator.engine.pages import resident
from simulator.results import SimulatorError, Stop, StopReason
from simulator.trace import Frame

#: About a second of real time, whatever the program spends it on.
FUEL = 14_000_000_000
MEMORY = 200 << 20
OUTPUT, LINES = 1 << 20, 200_000
SOURCE = 2 << 20
THREADS = 64
#: More, only for threads' accesses to shared memory: five million or so, which are slow through a Proxy.
SHARED_FUEL = 75_000_000_000
BACKSTOP_SECONDS = 60
#: How much the host's process may really grow in a run. Each thread takes 5 MB to start, and has stacks and a first
#: heap that MEMORY cannot count.
BACKSTOP_MEMORY = 420 << 20

# What our own work costs, in fuel.
PER_PARK = 130_000
PER_RECORD = 60_000
PER_JOB_RECORD = 15_000
PER_POOL_JOB = 250_000
PER_SHARED_BYTE = 1
PER_SHARED_ACCESS = 18_000
PER_PORT = 3_000
PER_LETTER = 100_000
PER_MESSAGE = 200_000
PER_CONNECTION = 300_000
PER_SOCKET_CALL = 150_000
PER_CLIENT_READ = 150_000
PER_WORKER = 10_000_000
PER_NEW_SANDBOX = 60_000_000
PER_GROWN_BYTE = 10
PER_KEPT_BYTE = 40
PER_POOL_THREAD = 2_000
PER_SOURCE_BYTE = 5_000
PER_SCANNED_BYTE = 500
PER_COPIED_BYTE = 4


class LimitReached(Exception):
    """Ends the whole run, from whichever thread raises it."""

    def __init__(self, reason: StopReason, message: str, place: Frame | None = None) -> None:
        self.stop = Stop(reason, message, place)


def out_of_memory(place: Frame | None = None) -> LimitReached:
    message = f"The program needed more than the {MEMORY >> 20} MB of memory that the simulator allows."
    return LimitReached(StopReason.MEMORY, message, place)


def broken(detail: str) -> LimitReached:
    message = f"The program changed a built-in object that the simulator needs ({detail[:200]})."
    return LimitReached(StopReason.UNSUPPORTED, message)


class Overdrawn(LimitReached):
    """The fuel ran out in Python, between two looks at the guest."""

    def __init__(self) -> None:
        super().__init__(StopReason.EVENTS, "The program left Node more work to do than the simulator allows.")


#: Python may finish a small step after the limit, so that the guest is the one to be stopped, with its line.
_OVERDRAFT = 50_000_000
#: A guest fills at most a byte for each unit of fuel.
_BETWEEN_CHECKS = 16_000_000
_GARBAGE = 64 << 20


class Meter:
    #: The process's size when garbage was last collected.
    _settled = 0

    def __init__(self, allowance: int | None = None) -> None:
        self.fuel = 0
        self.limit = self.allowance = allowance or FUEL
        self.next_check = _BETWEEN_CHECKS
        self._deadline = time.monotonic() + BACKSTOP_SECONDS
        self._ceiling = self._size_without_garbage() + BACKSTOP_MEMORY

    def charge(self, fuel: int) -> None:
        """Pay for work that Python is about to do."""
        if fuel < 0:
            raise ValueError("a negative amount of work")
        self.fuel += fuel
        if self.fuel > self.limit + _OVERDRAFT:
            raise Overdrawn
        if self.fuel > self.next_check:
            self.check_backstops()

    def check_backstops(self, coming: int = 0) -> None:
        """`coming` is the size of an allocation that is about to be made."""
        self.next_check = self.fuel + _BETWEEN_CHECKS
        if time.monotonic() > self._deadline:
            raise SimulatorError(f"A run took more than {BACKSTOP_SECONDS} s without reaching a limit.")
        if resident() + coming > self._ceiling:
            raise out_of_memory()

    def charge_copy(self, size: int) -> None:
        """Pay for bytes that Python is about to make a copy of."""
        self.charge(size * PER_COPIED_BYTE)
        if size > _BETWEEN_CHECKS:
            self.check_backstops(size)

    @classmethod
    def _size_without_garbage(cls) -> int:
        """Python collects by counts of objects, so it would let the few large ones of earlier runs pile up."""
        size = resident()
        if cls._settled and size > cls._settled + _GARBAGE:
            gc.collect()
            size = cls._settled = resident()
        cls._settled = min(size, cls._settled or size)
        return size
