"""Simulated threads, which take turns on one real thread in order of virtual time."""

import heapq
from collections.abc import Callable
from itertools import count
from typing import Any

from greenlet import getcurrent, greenlet

from simulator.kernel.clock import FREE, NEVER, Clock, Cost, Moment


class Kernel:
    """A heap of things to do, each at its time."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.hub = getcurrent()
        self._agenda: list[list[Any]] = []
        self._sequence = count()

    def at(self, time: int, action: Callable[[], object]) -> list[Any]:
        entry = [time, next(self._sequence), action]
        heapq.heappush(self._agenda, entry)
        return entry

    @staticmethod
    def cancel(entry: list[Any]) -> None:
        entry[2] = None

    @property
    def next_time(self) -> int:
        agenda = self._agenda
        while agenda and agenda[0][2] is None:
            heapq.heappop(agenda)
        return agenda[0][0] if agenda else NEVER

    def next_time_but(self, threads: "list[Thread]") -> int:
        """The same, if those threads were to stay paused."""
        theirs = {id(thread.appointment) for thread in threads}
        return min((entry[0] for entry in self._agenda if entry[2] and id(entry) not in theirs), default=NEVER)

    def step(self) -> None:
        """Do the next thing. There must be one: see `next_time`."""
        time, _, action = heapq.heappop(self._agenda)
        self.clock.now = max(self.clock.now, time)
        action()


class Thread:
    """A line of control with its own place in time.

    It may run ahead of the others while it minds its own business, and lets them catch up (`mark`)
    before it does anything that they could notice, or notices anything that they did.
    """

    def __init__(self, kernel: Kernel, name: int, start: Moment, body: Callable[[], None]) -> None:
        self.kernel, self.clock, self.name = kernel, kernel.clock, name
        self.now = start
        #: The last moment that it has acted at, and the one that it is paused for, if any.
        self.reached = start
        self.awaited: Moment | None = start
        #: Work done since `now`.
        self.spent = FREE
        #: Lists whose first item is a `time` taken since `now`. They are corrected if the work proves quicker.
        self.estimates: list[list[Any]] = []
        self._greenlet = greenlet(lambda: self._begin(body), kernel.hub)
        self.appointment: list[Any] | None = kernel.at(start.value, self._greenlet.switch)
        self._sleeping = False
        self._interruption: BaseException | None = None

    @property
    def time(self) -> int:
        return self.now.value + self.spent.typical

    def spend(self, cost: Cost) -> None:
        self.spent = self.spent.plus(cost)

    def mark(self, *also_after: Moment) -> Moment:
        """Move to a new moment, which may be late, and wait there for the other threads."""
        if also_after and self.spent is not FREE:
            self.mark()
        return self.move_to(self.clock.after(self.name, (self.now, *also_after), self.spent))

    def move_to(self, moment: Moment) -> Moment:
        if self.estimates:
            self._correct_estimates(moment)
        self.now = self.awaited = moment
        self.spent = FREE
        self.catch_up(moment.value)
        self.reached, self.awaited = moment, None
        return moment

    def catch_up(self, time: int) -> None:
        if self.kernel.next_time <= time:
            self._pause(time)
        elif time > self.clock.now:
            self.clock.now = time

    def sleep(self, until: Moment | None = None) -> None:
        """Pause until `wake`, or until the given moment. This does not move `now`."""
        self._sleeping, self.awaited = True, until
        try:
            self.catch_up(until.value if until else NEVER)
        finally:
            self._sleeping, self.awaited = False, None

    @property
    def is_computing(self) -> bool:
        """Paused between two moments, with no way to know when its next will be."""
        return not self._sleeping and not self.awaited

    def wake(self) -> None:
        if self._sleeping:
            self._sleeping = False
            self._reschedule()

    def interrupt(self, error: BaseException) -> None:
        """Raise `error` in this thread, wherever it is paused."""
        self._interruption = error
        self._reschedule()

    def check_interruption(self) -> None:
        if error := self._interruption:
            self._interruption = None
            raise error

    def abandon(self) -> None:
        if self.appointment:
            self.kernel.cancel(self.appointment)
        if self._greenlet:
            self._greenlet.throw()

    def _correct_estimates(self, moment: Moment) -> None:
        start = self.now.value
        if (took := max(0, moment.value - start)) < self.spent.typical:
            for estimate in self.estimates:
                estimate[0] = start + (estimate[0] - start) * took // self.spent.typical
        self.estimates.clear()

    def _begin(self, body: Callable[[], None]) -> None:
        self.awaited = None
        body()

    def _reschedule(self) -> None:
        if self.appointment:
            self.kernel.cancel(self.appointment)
        self.appointment = self.kernel.at(self.clock.now, self._greenlet.switch)

    def _pause(self, until: int) -> None:
        self.appointment = self.kernel.at(until, self._greenlet.switch) if until < NEVER else None
        self.kernel.hub.switch()
        self.check_interruption()
