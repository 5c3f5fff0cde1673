"""The poll phase: where pool completions and messages wait, and how the loop takes them.

When no immediate or closing handle is waiting, the loop is *quiet*: turns that find nothing run no code,
so no program can tell whether a callback ran in this turn or the next. The loop then sleeps until the
first thing is ready, and asks which turn that was only if two things are. This keeps a search from
trying schedules that differ in nothing but empty turns.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from simulator import costs, limits
from simulator.kernel.clock import FREE, NEVER, Moment, Race
from simulator.kernel.conflicts import Conflicts
from simulator.search.explain import Look

if TYPE_CHECKING:
    from simulator.epoll import Epoll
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
        #: Sources are visited in this order. Ports are numbered from 0 by their loop; the others come before them.
        self.rank = rank
        #: Whether what arrives during a visit has to wait for the next.
        self.snapshots = snapshots
        self.waiting: deque[Arrival] = deque()
        self.conflicts = Conflicts(isolate.clock)

    def push(self, arrival: Arrival) -> None:
        poll = self.poll
        if arrival.silently and poll and poll.dozing_since and not self.waiting:
            self.conflicts.read(arrival.at, arrival.what, arrival.what)
            arrival.silently((poll.dozing_since, arrival.at))
            return
        self.conflicts.write(arrival.at, arrival.what)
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
        self.conflicts.follow(at, look)
        return False


class Poll:
    def __init__(self, isolate: "Isolate") -> None:
        self._isolate, self._thread, self._clock = isolate, isolate.thread, isolate.clock
        self._sources: list[Source] = []
        #: The source being visited, or the last port opened during that visit.
        self._visiting: Source | None = None
        #: Once the loop has sockets, this decides when the other sources are visited.
        self.epoll: Epoll | None = None
        self.sleeping = False
        self.dozing_since: Moment | None = None
        #: The due time that the loop last woke up for, if no callback has run since.
        self.alarmed: Moment | None = None
        #: When it last looked at its sources, and the arrival that it woke for then, if it did.
        self.looked = isolate.thread.now
        self._woke_for: Moment | None = None
        #: How often it has slept.
        self.sleeps = 0
        self._idle, self._idle_since = 0, NEVER

    def watch(self, source: Source) -> None:
        if source.poll is not self:
            source.poll, source.conflicts.observer = self, self._isolate.id
            fixed = sorted((other for other in (*self._sources, source) if other.rank < 0), key=lambda each: each.rank)
            ports = [other for other in self._sources if other.rank >= 0]
            if source.rank >= 0:
                # libuv rebuilds its list as it visits, so a port opened meanwhile follows the source being visited.
                behind = self._visiting
                ports.insert(len(ports) if not behind else ports.index(behind) + 1 if behind in ports else 0, source)
                self._visiting = behind and source
                for rank, port in enumerate(ports):
                    port.rank = rank
            self._sources = fixed + ports
            self._isolate.process.meter.charge(len(ports) * limits.PER_PORT)

    def unwatch(self, source: Source) -> None:
        if source.poll is self:
            source.poll = None
            self._sources = [other for other in self._sources if other is not source]

    def wake(self) -> None:
        if self.sleeping:
            self._thread.wake()

    def idle_time(self, now: int) -> int:
        """How long it has slept in all."""
        return self._idle + max(0, now - self._idle_since)

    def run(self) -> None:
        loop, thread = self._isolate.loop, self._thread
        if loop.may_sleep:
            if not self.sleep(loop.timers.next_due):
                return
        elif self._sources:
            self.looked, self._woke_for = thread.mark(), None
        if self.epoll:
            self.epoll.run(thread.now)
        else:
            self.visit(thread.now)

    @property
    def has_waiting(self) -> bool:
        return any(source.first for source in self._sources) or bool(self.epoll and self.epoll.busy)

    def first_by(self, look: Moment) -> Arrival | None:
        """The earliest of what was waiting at that moment."""
        waiting = [source.waiting[0] for source in self._sources if source.has(look)]
        return min(waiting, key=lambda arrival: arrival.at.value, default=None)

    def visit(self, seen: Moment) -> None:
        """Take from each source in turn. `seen` is when the loop last looked."""
        loop, thread = self._isolate.loop, self._thread
        sources, index = self._sources, 0
        snapshot, room, seen_later = None, None, seen
        while index < len(sources):
            source = sources[index]
            snapshot = snapshot if snapshot and source.snapshots else seen
            room = max(PORT_BATCH, len(source.waiting)) if room is None else room
            ours = source.poll is self and source is not self.epoll
            if not (ours and (room or source.snapshots) and source.has(snapshot)):
                index, snapshot, room, seen, self._visiting = index + 1, None, None, seen_later, None
                continue
            room -= 1
            self._visiting = self._visiting or source
            source.waiting.popleft().deliver()
            seen = thread.mark()
            # Something may reach this source just after it looked empty, and more the next one before its look.
            seen_later = thread.mark() if index + 1 < len(sources) else seen
            # A port opened in this turn waits for the next, so then it does matter whether the turn goes on.
            if self._sources is sources and (winner := self._sure_winner(source, seen_later)):
                at = winner.waiting[0].at
                if winner is not source or at.value > (snapshot if source.snapshots else seen).value:
                    loop.turn += winner.rank <= source.rank or at.value > seen_later.value
                    room = None
                batched = winner is source and source.snapshots
                snapshot = self._clock.extend(snapshot, at, thread.now, whole_ms=False) if batched else None
                seen = seen_later = thread.now
                index, self._visiting = sources.index(winner), None

    def _sure_winner(self, current: Source, seen: Moment) -> Source | None:
        """If the loop is quiet: the source that is next whether this turn goes on or ends, if there is one."""
        timers = self._isolate.loop.timers
        due = timers.next_due
        if not self.is_quiet(due) or not (first := self.sleep(due)) or first is self.epoll:
            return None
        if due and self._clock.not_after(due, seen, Race(timers.next_timer, Look.TIMERS)):
            return None
        for source in self._sources:
            before_in_a_new_turn = source.rank < first.rank
            before_in_this_turn = source is not first and first.rank <= current.rank <= source.rank
            if source.has(self._thread.now) if before_in_a_new_turn else before_in_this_turn and source.has(seen):
                return None
        return first

    def is_quiet(self, due: Moment | None) -> bool:
        loop = self._isolate.loop
        if not loop.may_sleep or loop.immediates.waiting:
            return False
        # Sleeping would take a waiting silent step, which a timer that is due might have gone before.
        if due and any(source.waiting and source.waiting[0].silently for source in self._sources):
            return not self._clock.not_after(due, self._thread.mark(), Race(loop.timers.next_timer, Look.TIMERS))
        return True

    def sleep(self, due: Moment | None) -> Source | None:
        """Sleep until something arrives, and return its source, or until the timer that is `due` wakes the loop."""
        if due and due is self.alarmed:
            return None
        isolate, thread, clock = self._isolate, self._thread, self._clock
        isolate.process.meter.charge(limits.PER_RECORD * (1 + len(self._sources) // 8))
        now = thread.now if thread.spent is FREE else thread.mark()
        alarm = clock.after(thread.name, (now, due)) if due else None
        doze = None if isolate.loop.immediates.waiting else now
        self._idle_since = now.value
        while not (first := self._first_source(doze)) and (alarm is None or clock.now < alarm.value):
            self.sleeping, self.dozing_since = True, doze
            self.sleeps += 1
            try:
                thread.sleep(alarm)
            finally:
                self.sleeping, self.dozing_since = False, None
        if first and (alarm is None or first.has(alarm, Look.ALARM)):
            self._end_idling(first.waiting[0].at.value)
            self._wake_for(first, now)
            return first
        assert alarm
        self._end_idling(alarm.value)
        self.looked, self._woke_for = thread.move_to(alarm), None
        for source in self._sources:
            source.has(alarm, Look.ALARM)
        self.alarmed = due
        return None

    def _end_idling(self, end: int) -> None:
        start, self._idle_since = self._idle_since, NEVER
        if end > start:
            self._idle += end - start
            for monitor in self._isolate.loop.monitors:
                monitor.slept(start, end)

    def _wake_for(self, first: Source, asleep: Moment) -> None:
        arrival, thread = first.waiting[0], self._thread
        for source in self._sources:
            if not source.first:
                source.conflicts.glance(arrival.at, arrival.what)
            elif source is not first:
                source.has(arrival.at, arrival.what)
        if self._woke_for and self._woke_for.value <= arrival.at.value:
            # It is already logged which of the two came first, so their chains of causes need not race too.
            asleep = asleep.rechained(self._woke_for, arrival.at)
        self._woke_for = arrival.at
        self.looked = thread.move_to(self._clock.after(thread.name, (asleep, arrival.at), costs.WAKE))

    def _first_source(self, dozing_since: Moment | None) -> Source | None:
        first, earliest = None, NEVER
        for source in self._sources:
            waiting = source.waiting
            while dozing_since and waiting and (silently := waiting[0].silently):
                silently((dozing_since, waiting.popleft().at))
            if waiting and (arrival := source.first) and arrival.at.value < earliest:
                first, earliest = source, arrival.at.value
        return first
