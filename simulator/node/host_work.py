"""Hashing and compression that Python really does: bounded by counting, and remembered from run to run.

Work is counted in the nanoseconds that it is expected to take, from its parameters and its result alone. So a
run stops at the same place on any machine, whatever the cache holds.
"""

import hashlib
from collections.abc import Callable
from typing import TYPE_CHECKING

from simulator.kernel.clock import SECOND
from simulator.limits import LimitReached
from simulator.node.pool_calls import Caller
from simulator.recorder import place
from simulator.results import StopReason
from simulator.sized_cache import SizedCache

if TYPE_CHECKING:
    from simulator.process import Process

#: Of one run. Eight pbkdf2 of 100,000 iterations with 512-byte keys, each with a salt of its own, just fit.
LIMIT = 2 * SECOND
#: For a nanosecond of real time, where `costs.FUEL_PER_NS` is for one of virtual time.
FUEL_PER_HOST_NS = 14
#: A search repeats the same work from the cache, so a run pays only this share of it in fuel.
_FUEL_SHARE = 1 / 16
#: A program with an allowance of fuel may hash and compress for this many times as long as that lasts.
_TIMES_THE_ALLOWANCE = 3
_FUEL_PER_KEY_BYTE = 12

_cache: SizedCache[bytes] = SizedCache(32 << 20, len)


def too_much(caller: Caller, detail: str) -> LimitReached:
    message = f"The simulator really computes the results of {caller.api}, and {detail}."
    return LimitReached(StopReason.HOST_WORK, message, place(caller.stack))


def refuse_if_huge(caller: Caller, nanoseconds: float, advice: str) -> None:
    if nanoseconds > LIMIT:
        raise too_much(caller, f"this call is more work than it allows. {advice}")


class HostWork:
    def __init__(self, process: "Process") -> None:
        self._process = process
        self._spent = 0.0
        #: What this run has been charged for, and the result once it has one.
        self._results: dict[bytes, bytes | None] = {}

    def charge(self, caller: Caller, nanoseconds: float) -> None:
        self._spent += nanoseconds
        meter, allowance = self._process.meter, self._process.program.fuel
        fuel = int(nanoseconds * FUEL_PER_HOST_NS * (1 if allowance else _FUEL_SHARE))
        meter.fuel += fuel
        if allowance:  # a search pays in full, but the run has this besides its allowance
            meter.limit += fuel
        if self._spent > LIMIT or (allowance and self._spent * FUEL_PER_HOST_NS > allowance * _TIMES_THE_ALLOWANCE):
            raise too_much(caller, "the program asked for more hashing and compression in all than it allows")

    def reserve(
        self, caller: Caller, nanoseconds: float, inputs: tuple[object, ...], compute: Callable[[], bytes]
    ) -> Callable[[], bytes]:
        """Count the work now, unless this run has asked for the same before. The function returned does it."""
        key = self._key(inputs)
        if key not in self._results:
            self._results[key] = None
            self.charge(caller, nanoseconds)

        def result() -> bytes:
            if (known := self._results[key]) is None:
                known = self._results[key] = _cache.get(key, compute)
                self._process.hold(len(known))
            return known

        return result

    def _key(self, inputs: tuple[object, ...]) -> bytes:
        digest = hashlib.sha256()
        for value in inputs:
            data = value if isinstance(value, bytes) else repr(value).encode()
            digest.update(len(data).to_bytes(8))
            digest.update(data)
            self._process.meter.fuel += len(data) * _FUEL_PER_KEY_BYTE
        return digest.digest()
