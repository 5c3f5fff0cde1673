"""setTimeout and setInterval: the timers phase.

Node keeps one first-in, first-out list for each duration, and orders the lists by when they expire. So
when the loop is late, timers fire duration by duration, not in order of their due times.
"""

from bisect import insort
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import TYPE_CHECKING

from simulator import costs
from simulator.kernel.clock import MS, Clock, Moment, Race
from simulator.ops import op
from simulator.recorder import Task
from simulator.search.explain import Look
from simulator.trace import Cancelled, Queue, Queued

if TYPE_CHECKING:
    from simulator.isolate import Isolate


@dataclass(slots=True, eq=False)
class Timer:
    task: Task
    duration: int
    repeats: bool
    due: Moment = field(init=False)
    list: "TimerList | None" = None


@dataclass(slots=True, eq=False)
class TimerList:
    clock: Clock
    duration: int
    expiry: Moment
    id: int  # breaks ties; a list takes a new one whenever it is put back
    first: Task  # the timer that `expiry` was taken from
    timers: OrderedDict[Timer, None] = field(default_factory=OrderedDict)

    def __lt__(self, other: "TimerList") -> bool:
        if self.id < other.id:
            return self.clock.not_after(self.expiry, other.expiry, Race(self.first, other.first))
        return not other < self


class Timers:
    def __init__(self, isolate: "Isolate") -> None:
        self._isolate, self._clock, self._horizon = isolate, isolate.clock, isolate.process.horizon
        self._timers: dict[int, Timer] = {}
        self._lists: dict[int, TimerList] = {}
        self._order: list[TimerList] = []
        self._list_ids = count()
        #: The timers that keep the loop alive.
        self.refs: set[int] = set()
        # The clock as the current pass saw it, and as anything last did.
        self._now = self._last_read = isolate.thread.now
        self._held_until: Moment | None = None

    @property
    def next_due(self) -> Moment | None:
        return self._held_until or self._order[0].expiry if self._order else None

    @property
    def next_timer(self) -> Task:
        return self._order[0].first

    def waiting(self) -> Iterator[Timer]:
        """Soonest first, list by list."""
        return (timer for timers in self._order for timer in timers.timers)

    def start(self, handle: int, api: str, duration: int, repeats: bool, stack: str) -> None:
        """Start a timer, or refresh it."""
        if timer := self._timers.get(handle):
            self._isolate.record(Queued, timer.task)
        else:
            task = self._isolate.queue(Queue.TIMER, api, stack, handle, duration)
            timer = self._timers[handle] = Timer(task, duration, repeats)
        self._insert(timer, self._read_clock())

    def ref(self, handle: int, wanted: bool) -> None:
        if wanted and handle in self._timers:
            self.refs.add(handle)
        else:
            self.refs.discard(handle)

    def clear(self, handle: int, stack: str) -> None:
        if timer := self._timers.pop(handle, None):
            if timer.list:
                self._isolate.record(Cancelled, timer.task, stack=stack)
            self._unlink(timer)
            # The list keeps its old expiry if other timers are left in it, or if this one was unref'd.
            if handle in self.refs and (timers := self._lists.get(timer.duration)) and not timers.timers:
                self._delete(timers)
            self.refs.discard(handle)

    def run(self) -> None:
        """One pass. It reads the clock once, so a timer that falls due meanwhile waits a whole turn."""
        if not self._order:
            self._held_until = None
            return
        self._now = self._read_clock()
        if self._held_until and not self._is_due(self._held_until, self.next_timer):
            return
        self._held_until, ran = None, False
        while self._order and self._is_due(self._order[0].expiry, self.next_timer):
            self._run_list(self._order[0])
            ran = True
        if ran:
            # libuv's one timer is set again at least a millisecond ahead of its clock.
            read = self._last_read
            if self._order and self._clock.not_after(self._order[0].expiry, read, Race(self.next_timer, Look.TIMERS)):
                self._held_until = read.plus(MS, late=costs.TIMER_LATENESS)
            self._isolate.drain()

    def _run_list(self, timers: TimerList) -> None:
        threw = None
        while timers.timers and timers is self._lists.get(timers.duration):
            # Node picks the next timer before it drains the queues after the last one.
            timer = next(iter(timers.timers))
            due, next_id = timer.due, next(self._list_ids)
            if threw is False:
                self._isolate.drain()
            if due is not timers.expiry and not self._is_due(due, timer.task, timers):
                if timers is self._lists.get(timers.duration):
                    self._order.remove(timers)
                    timers.expiry, timers.id, timers.first = due, next_id, timer.task
                    insort(self._order, timers)
                return
            threw = not self._fire(timer) if timer.list else None
        if timers is self._lists.get(timers.duration):
            self._delete(timers)
        if threw is False:
            self._isolate.drain()

    def _fire(self, timer: Timer) -> bool:
        handle = timer.task.handle
        self._unlink(timer)
        self._horizon.before_firing(timer, self._isolate)
        start = self._read_clock() if timer.repeats else None
        returned = self._isolate.run(timer.task)
        if handle in self._timers:
            if start:  # from just before the callback: lateness adds up, and missed beats are dropped
                self._isolate.record(Queued, timer.task)
                self._insert(timer, start)
            elif not timer.list:
                del self._timers[handle]
                self.refs.discard(handle)
        return returned

    def _is_due(self, due: Moment, task: Task, within: TimerList | None = None) -> bool:
        loop, clock = self._isolate.loop, self._clock
        if due is loop.poll.alarmed:
            return True
        if loop.poll.is_quiet(due) and self._goes_first(due, task, within) and not loop.poll.sleep(due):
            loop.turn += due.value > self._now.value
            self._now = clock.extend(self._now, due, self._isolate.thread.now, whole_ms=True)
            self._last_read = self._now
            return True
        return clock.not_after(due, self._now, Race(task, Look.TIMERS if loop.turn else Look.FIRST_TIMERS))

    def _goes_first(self, due: Moment, task: Task, within: TimerList | None) -> bool:
        """Would this timer still be next, if its list were put back?"""
        rival = next((other for other in self._order[:2] if other is not within), None) if within else None
        return not rival or not self._clock.not_after(rival.expiry, due, Race(rival.first, task))

    def _read_clock(self) -> Moment:
        self._last_read = self._clock.whole_ms(self._isolate.thread.mark())
        return self._last_read

    def _insert(self, timer: Timer, start: Moment) -> None:
        self._unlink(timer)
        timer.duration = self._horizon.delay(timer, self._isolate)
        timer.due = start.plus(timer.duration * MS, late=costs.TIMER_LATENESS)
        if not (timers := self._lists.get(timer.duration)):
            timers = TimerList(self._clock, timer.duration, timer.due, next(self._list_ids), timer.task)
            self._lists[timer.duration] = timers
            insort(self._order, timers)
        timers.timers[timer] = None
        timer.list = timers

    def _unlink(self, timer: Timer) -> None:
        if timer.list:
            del timer.list.timers[timer]
            timer.list = None

    def _delete(self, timers: TimerList) -> None:
        del self._lists[timers.duration]
        self._order.remove(timers)


@op("timer.start")
def start(isolate: "Isolate", handle: int, api: str, duration: int, repeats: bool, ref: bool, stack: str) -> None:
    if not 0 < duration < 2**31:
        raise ValueError("not a timer's duration")
    isolate.loop.timers.start(handle, api, duration, repeats, stack)
    isolate.loop.timers.ref(handle, ref)


@op("timer.ref")
def ref(isolate: "Isolate", handle: int, wanted: bool) -> None:
    isolate.loop.timers.ref(handle, wanted)


@op("timer.clear")
def clear(isolate: "Isolate", handle: int, stack: str) -> None:
    isolate.loop.timers.clear(handle, stack)
