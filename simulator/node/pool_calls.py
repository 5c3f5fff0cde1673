"""What fs, crypto, zlib and dns share: one request per API, which serves its callback, promise and sync forms."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache, partial
from inspect import signature
from typing import Any, TypeVar

from simulator import costs, limits
from simulator.isolate import Isolate
from simulator.kernel.clock import Cost, Moment
from simulator.node import blobs
from simulator.node.pool import Trip, Trips, run_blocking, start_call
from simulator.ops import REFUSALS, op, refused

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Trips])

_FUEL_PER_CALL = 100_000

#: Trips that end in a result.
Steps = Generator[Trip, Any, T]


@lru_cache(maxsize=256)
def _handed_off(cost: Cost) -> Cost:
    return cost.plus(costs.HAND_OFF)


class Form(StrEnum):
    CALLBACK = "callback"
    PROMISE = "promise"
    SYNC = "sync"


class Failure(Exception):
    """The call fails. The guest makes Node's error from these fields."""

    def __init__(self, **fields: object) -> None:
        self.fields = fields


@dataclass(slots=True, eq=False)
class Caller:
    isolate: Isolate
    form: Form
    api: str
    stack: str
    #: The trips to make instead of the next one, if the call's AbortSignal has been aborted by then.
    on_abort: Callable[[], Trips] | None = None
    #: What its trips wrote to stdout and stderr. It is printed when the call ends.
    prints: tuple[tuple[str, bytes], ...] = ()
    _kept: int = 0

    def trip(
        self, step: str, cost: Cost, parameters: str, effect: Callable[[Moment, object], Any] | None = None
    ) -> Trip:
        return Trip(step, cost if self.form is Form.SYNC else _handed_off(cost), parameters, effect)

    def keep(self, *inputs: bytes) -> None:
        """Count bytes that wait in Python until the call ends."""
        size = sum(map(len, inputs))
        self._kept += size
        self.isolate.process.hold(size)

    def settle(self, trips: Trips) -> Trips:
        """The guest gets a failure or null, the result, and whether that is a blob.

        A result may be a function, so that the work of making it is done only if it is delivered.
        """
        try:
            result = yield from trips
        except Failure as failure:
            self.isolate.process.hold(-self._kept)
            return [failure.fields]
        except REFUSALS:  # a later trip is outside the request that asked for it
            raise refused(self.api) from None
        return partial(self._deliver, result)

    def divert(self, handle: int) -> Trips | None:
        return self.settle(self.on_abort()) if self.on_abort and self.isolate.command("isAborted", handle) else None

    def _deliver(self, result: object) -> list[object]:
        process = self.isolate.process
        process.hold(-self._kept)
        for stream, data in self.prints:
            # console.log has no moment of its own, so its race with a pool thread's write cannot be logged.
            process.approximate |= self.form is not Form.SYNC
            process.print(self.isolate, stream, data.decode(errors="replace"), self.stack)
        try:
            value = result() if callable(result) else result
        except REFUSALS:
            raise refused(self.api) from None
        return [None, blobs.offer(self.isolate, value), True] if isinstance(value, bytes) else [None, value]


class FirstUses:
    """What an isolate has paid for already."""

    def __init__(self, isolate: Isolate) -> None:
        self._isolate = isolate
        self._paid: set[str] = set()

    def pay(self, what: str, cost: Cost) -> None:
        if what not in self._paid:
            self._paid.add(what)
            self._isolate.thread.spend(cost)


def pooled(api: str, sync: str = "") -> Callable[[F], F]:
    """Register a function from a `Caller` and primitives to trips. For `bytes`, the guest sends an address and size.

    `sync` names the sync form, if that does not end in Sync.
    """

    def register(plan: F) -> F:
        kinds = [parameter.annotation for parameter in signature(plan).parameters.values()][1:]

        @op(api)
        def request(isolate: Isolate, form: str, handle: int, abortable: bool, stack: str, *values: Any) -> Any:
            isolate.process.meter.charge(_FUEL_PER_CALL)
            caller = Caller(isolate, Form(form), (sync or f"{api}Sync") if form == Form.SYNC else api, stack)
            trips = caller.settle(plan(caller, *_arguments(isolate, kinds, values)))
            if caller.form is Form.SYNC:
                isolate.part(FirstUses).pay(api.partition(".")[0], costs.FIRST_BLOCKING_CALL)
                return run_blocking(isolate, caller.api, stack, trips)
            isolate.part(FirstUses).pay("pool", costs.FIRST_JOB)
            return start_call(isolate, handle, api, stack, trips, partial(caller.divert, handle) if abortable else None)

        return plan

    return register


def _arguments(isolate: Isolate, kinds: list[Any], values: tuple[Any, ...]) -> list[Any]:
    given = iter(values)
    arguments = []
    for kind in kinds:
        value = next(given, None)
        if kind is bytes and isinstance(value, int) and isinstance(size := next(given, None), int):
            value = isolate.read(value, size)
        if not isinstance(value, kind):
            raise limits.broken("an argument got past Node's checks")
        arguments.append(value)
    return arguments
