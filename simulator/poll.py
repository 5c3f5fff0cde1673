"""The poll phase: where pool completions and messages wait, and how the loop takes them.

When no immediate or closing handle is waiting, the loop is *quiet*: turns that find nothing run no code,
so no program can tell whether a callback ran in this turn or the next. The loop then sleeps until the
first thing is ready, and asks which turn that was only if two things are. This keeps a search from
trying schedules that differ in nothing but empty turns.
"""

from bisect import insort
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from simulator import costs, limits
from simulator.kernel.clock import FREE, Moment, Race
from simulator.kernel.conflicts import Conflicts
from simulator.search.explain import Look

if TYPE_CHECKING:
    from simulator.isolate import Isolate

#: One wake-up takes this many messages from a port, or as many as were waiting if that is more.
PORT_BATCH = 1000


@dataclass(slots=True, eq=False)
class Arrival:
    at: Moment
    what: object  # its str() names it for a student
    deliver: Callable[[], None]
    #: For a step that runs none of the program's code: does it once the given moments have passed.
    silently: Callable[[tuple[Moment, ...]], None] | None = None


class Source:
    """A queue that other threads fill and one loop empties."""

    def __init__(self, isolate: "Isolate", rank: int, snapshots: bool) -> None:
        self._clock = isolate.clock
        self.poll: Poll | None = None
        #: Sources are visited in this order.
        self.rank = rank
        #: Whether what arrives during a visit has to wait for the next.
        self.snapshots = snapshots
        self.waiting: deque[Arrival] = deque()
        self._conflicts = Conflicts(isolate.clock)

    def push(self, arrival: Arrival) -> None:
        poll = self.poll
        if arrival.silently and poll and poll.dozing_since and not self.waiting:
            self._conflicts.read(arrival.at, arrival.what, arrival.what)
            arrival.silently((poll.dozing_since, arrival.at))
            return
        self._conflicts.write(arrival.at, arrival.what)
        self.waiting.append(arrival)
        if poll:
            poll.wake()

    @property
    def first(self) -> Arrival | None:
        return self.waiting[0] if self.waiting else None

    def has(self, at: Moment, look: object = Look.POLL) -> bool:
        """Was anything waiting at that moment?"""
        if first := self.first:
            return self._clock.not_after(first.at, at, Race(first.what, look))
        self._conflicts.follow(at, look)
        return False


class Poll:
    def __init__(self, isolate: "Isolate") -> None:
        self._isolate, self._thread, self._clock = isolate, isolate.thread, isolate.clock
        self._sources: list[Source] = []
        self._sleeping = False
        self.dozing_since: Moment | None = None
        #: The due time that the loop last woke up for, if no callback has run since.
        self.alarmed: Moment | None = None
        #: How often it has slept.
        self.sleeps = 0

    def watch(self, source: Source) -> None:
        if source.poll is not self:
            source.poll = self
            self._sources = self._sources.copy()
            insort(self._sources, source, key=lambda other: other.rank)

    def unwatch(self, source: Source) -> None:
        if source.poll is self:
            source.poll = None
            self._sources = [other for other in self._sources if other is not source]

    def wake(self) -> None:
        if self._sleeping:
            self._thread.wake()

    def run(self) -> None:
        loop, thread = self._isolate.loop, self._thread
        if loop.may_sleep:
            if not self.sleep(loop.timers.next_due):
                return
        elif self._sources:
            thread.mark()
        self._visit(thread.now)

    def _visit(self, seen: Moment) -> None:
        """Take from each source in turn. `seen` is when the loop last looked."""
        loop, thread = self._isolate.loop, self._thread
        sources, index = self._sources, 0
        snapshot, room, seen_later = None, None, seen
        while index < len(sources):
            source = sources[index]
            snapshot = snapshot if snapshot and source.snapshots else seen
            room = max(PORT_BATCH, len(source.waiting)) if room is None else room
            if not (source.poll is self and (room or source.snapshots) and source.has(snapshot)):
                index, snapshot, room, seen = index + 1, None, None, seen_later
                continue
            room -= 1
            source.waiting.popleft().deliver()
            seen = thread.mark()
            # Something may reach this source just after it looked empty, and more the next one before its look.
            seen_later = thread.mark() if index + 1 < len(sources) else seen
            if only := self._only_candidate(seen):
                at = only.waiting[0].at
                same_batch = only is source and at.value <= (snapshot if source.snapshots else seen).value
                if not same_batch:
                    loop.turn += only.rank <= source.rank or at.value > seen.value
                    room = None
                batched = only is source and source.snapshots
                snapshot = self._clock.extend(snapshot, at, thread.now, whole_ms=False) if batched else None
                sources, seen, seen_later = self._sources, thread.now, thread.now
                index = sources.index(only)

    def _only_candidate(self, seen: Moment) -> Source | None:
        """The source whose callback is next whatever the turn, if the loop is quiet and there is one."""
        timers = self._isolate.loop.timers
        due = timers.next_due
        if not self.is_quiet(due) or not self.sleep(due):
            return None
        if due and self._clock.not_after(due, seen, Race(timers.next_timer, Look.TIMERS)):
            return None
        ready = [source for source in self._sources if source.has(self._thread.now)]
        return ready[0] if len(ready) == 1 else None

    def is_quiet(self, due: Moment | None) -> bool:
        loop = self._isolate.loop
        if not loop.may_sleep or loop.immediates.waiting:
            return False
        # Sleeping would take a waiting silent step, which a timer that is due might have gone before.
        if due and any(source.waiting and source.waiting[0].silently for source in self._sources):
            return not self._clock.not_after(due, self._thread.mark(), Race(loop.timers.next_timer, Look.TIMERS))
        return True

    def sleep(self, due: Moment | None) -> bool:
        """Sleep until something arrives (True) or until the timer that is `due` wakes the loop (False)."""
        if due and due is self.alarmed:
            return False
        isolate, thread, clock = self._isolate, self._thread, self._clock
        isolate.process.meter.fuel += limits.PER_RECORD * (1 + len(self._sources) // 8)
        now = thread.now if thread.spent is FREE else thread.mark()
        alarm = clock.after(thread.name, (now, due)) if due else None
        doze = None if isolate.loop.immediates.waiting else now
        while not (first := self._first_arrival(doze)) and (alarm is None or clock.now < alarm.value):
            self._sleeping, self.dozing_since = True, doze
            self.sleeps += 1
            try:
                thread.sleep(alarm)
            finally:
                self._sleeping, self.dozing_since = False, None
        if first and (alarm is None or clock.not_after(first.at, alarm, Race(first.what, Look.ALARM))):
            thread.move_to(clock.after(thread.name, (now, first.at), costs.WAKE))
            for source in self._sources:
                if (other := source.first) and other is not first:
                    clock.ordered(first.at, other.at, Race(first.what, other.what))
            return True
        assert alarm
        thread.move_to(alarm)
        for source in self._sources:
            source.has(alarm, Look.ALARM)
        self.alarmed = due
        return False

    def _first_arrival(self, dozing_since: Moment | None) -> Arrival | None:
        first = None
        for source in self._sources:
            waiting = source.waiting
            while dozing_since and waiting and (silently := waiting[0].silently):
                silently((dozing_since, waiting.popleft().at))
            if waiting and (other := source.first) and (first is None or other.at.value < first.at.value):
                first = other
        return first
