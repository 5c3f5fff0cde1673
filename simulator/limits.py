"""The limits of one run. All but the backstop count work, so a run stops at the same place on any machine."""

import time

from simulator.results import SimulatorError, Stop, StopReason
from simulator.trace import Frame

#: About a second of real time, whatever the program spends it on.
FUEL = 14_000_000_000
MEMORY = 200 << 20
OUTPUT = 1 << 20
SOURCE = 2 << 20
THREADS = 64
#: More, only for threads' accesses to shared memory: five million or so, which are slow through a Proxy.
SHARED_FUEL = 75_000_000_000
BACKSTOP_SECONDS = 60

# What our own work costs, in fuel.
PER_PARK = 130_000
PER_RECORD = 60_000
PER_JOB_RECORD = 15_000
PER_POOL_JOB = 250_000
PER_SHARED_BYTE = 1
PER_SHARED_ACCESS = 18_000
PER_PORT = 3_000
PER_MESSAGE = 200_000
PER_CONNECTION = 300_000
PER_SOCKET_CALL = 150_000
PER_CLIENT_READ = 150_000
PER_WORKER = 10_000_000
PER_NEW_SANDBOX = 60_000_000
PER_GROWN_BYTE = 10
PER_POOL_THREAD = 2_000
PER_SOURCE_BYTE = 5_000
PER_COPIED_BYTE = 4


class LimitReached(Exception):
    """Ends the whole run, from whichever thread raises it."""

    def __init__(self, reason: StopReason, message: str, place: Frame | None = None) -> None:
        self.stop = Stop(reason, message, place)


def out_of_memory(place: Frame | None = None) -> LimitReached:
    message = f"The program needed more than the {MEMORY >> 20} MB of memory that the simulator allows."
    return LimitReached(StopReason.MEMORY, message, place)


class Meter:
    def __init__(self, allowance: int | None = None) -> None:
        self.fuel = 0
        self.limit = self.allowance = allowance or FUEL
        self._deadline = time.monotonic() + BACKSTOP_SECONDS

    def check_backstop(self) -> None:
        if time.monotonic() > self._deadline:
            raise SimulatorError(f"A run took more than {BACKSTOP_SECONDS} s without reaching a limit.")
