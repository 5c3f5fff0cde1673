"""Heavy work shares the machine's cores: eight jobs on four cores each go at half speed."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from simulator.kernel.clock import MS, Cost, Moment
from simulator.kernel.threads import Kernel

#: Anything shorter fits in one time slice of the operating system, and is not slowed down.
HEAVY = 2 * MS


@dataclass(eq=False, slots=True)
class Work:
    end: Moment
    done: Callable[[], object]
    remaining: int | None  # None if the schedule has fixed the end
    crowd: int = 1  # the most jobs that ran together with it


class Cores:
    def __init__(self, kernel: Kernel, count: int) -> None:
        self._kernel, self._count = kernel, count
        self._running: list[Work] = []
        self._since = 0
        self._next: list[Any] | None = None

    def run(self, owner: Hashable, causes: tuple[Moment, ...], cost: Cost, done: Callable[[], object]) -> Moment:
        """Start work now. The moment returned is its end, whose value is settled by the time of `done`."""
        kernel = self._kernel
        if cost.typical < HEAVY:
            end = kernel.clock.after(owner, causes, cost)
            kernel.at(end.value, done)
            return end
        self._progress()
        end, fixed = kernel.clock.open(owner, causes, cost)
        work = Work(end, done, None if fixed else cost.typical)
        if fixed:
            kernel.at(end.value, lambda: self._finish(work))
        self._running.append(work)
        for other in self._running:
            other.crowd = max(other.crowd, len(self._running))
        self._plan()
        return end

    def drop(self, end: Moment) -> None:
        """The thread that was doing this work is gone."""
        self._progress()
        self._running = [work for work in self._running if work.end is not end]
        self._plan()

    def _finish(self, work: Work) -> None:
        if work in self._running:
            self.drop(work.end)
            self._kernel.clock.close(work.end, self._kernel.clock.now, max(1, work.crowd / self._count))
            work.done()

    def _progress(self) -> None:
        done = (self._kernel.clock.now - self._since) * self._count // max(self._count, len(self._running))
        self._since = self._kernel.clock.now
        for work in self._running:
            if work.remaining is not None:
                work.remaining = max(0, work.remaining - done)

    def _plan(self) -> None:
        if self._next:
            self._kernel.cancel(self._next)
        if free := [work for work in self._running if work.remaining is not None]:
            first = min(free, key=lambda work: work.remaining or 0)
            needs = -(-(first.remaining or 0) * max(self._count, len(self._running)) // self._count)
            self._next = self._kernel.at(self._since + needs, lambda: self._finish(first))
