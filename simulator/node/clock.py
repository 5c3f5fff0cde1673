"""Date.now and performance.now, and the ways of burning time that are skipped instead of run."""

from typing import NoReturn

from simulator import costs
from simulator.isolate import Isolate
from simulator.kernel.clock import MS, Moment
from simulator.ops import op
from simulator.results import StopReason
from simulator.runaway import Stuck
from simulator.trace import Worked

#: A thread may ask this often whether it is time yet, without sleeping, before we hurry its clock along.
_PATIENCE = 200


class Reads:
    def __init__(self, isolate: Isolate) -> None:
        #: The last moment that the program saw: presumably the one that a spin's deadline counts from.
        self.last: Moment | None = None
        self.typical = True
        self.polls = self.sleeps = 0


@op("clock.read")
def read(isolate: Isolate) -> int:
    isolate.thread.spend(costs.CLOCK_READ)
    reads = isolate.part(Reads)
    reads.last = isolate.thread.mark()
    reads.typical = isolate.clock.is_typical(reads.last)
    isolate.clock.read_by_program()
    return reads.last.value


@op("clock.spin")
def begin_spin(isolate: Isolate) -> tuple[int, int, bool]:
    """The guest will step its own copy of the clock on from the last reading, until the loop ends."""
    reads = isolate.part(Reads)
    since = reads.last.value if reads.last else read(isolate)
    isolate.spinning = True
    return since, isolate.thread.time - since, reads.typical


@op("clock.spun")
def end_spin(isolate: Isolate, elapsed: float, by_date: bool, stack: str) -> None:
    isolate.spinning = False
    reads = isolate.part(Reads)
    if not reads.last or elapsed < 0:
        raise ValueError("no such spin")
    # Date.now() had been showing its millisecond for an unknown part of it.
    end = reads.last.plus(int(elapsed), early=min(MS, int(elapsed)) if by_date else 0)
    if (left := end.expected - isolate.thread.time) > 0:
        isolate.record(Worked, "spin", "", left, stack=stack)
    reads.last = isolate.thread.mark(end)


@op("clock.poll")
def poll(isolate: Isolate) -> None:
    """A deadline is being tested again and again, as by a chain of ticks. Act like a slower machine."""
    reads = isolate.part(Reads)
    if reads.sleeps != isolate.loop.poll.sleeps:
        reads.sleeps, reads.polls = isolate.loop.poll.sleeps, 0
    reads.polls += 1
    if reads.polls > _PATIENCE:
        isolate.process.approximate = True
        isolate.thread.spend(costs.steady(min(MS, (reads.polls - _PATIENCE) * 500)))


@op("work")
def work(isolate: Isolate, kind: str, units: float, stack: str) -> None:
    isolate.work(kind, costs.steady(costs.WORK[kind] * max(0, units)), f"{units:.0f}", stack)


@op("idle")
def idle(isolate: Isolate, stack: str) -> None:
    """An empty loop went round without changing anything, so only another thread can end it."""
    if not isolate.sharing:
        park_for_ever(isolate, stack)
    isolate.sharing.await_change(stack)


@op("endless")
def park_for_ever(isolate: Isolate, stack: str) -> NoReturn:
    isolate.thread.mark()
    isolate.stuck = Stuck(StopReason.ENDLESS, "is in an endless loop, so none of its callbacks can run", stack)
    while True:
        isolate.thread.sleep()
