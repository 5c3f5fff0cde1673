"""A clock that also writes down why the run went as it did: each variable's bounds, and each comparison.

Variables are named by their causes, so that a name means the same thing in every run of one search.
"""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import cache
from typing import NamedTuple

from simulator.kernel.clock import FREE, MS, SHORT, TYPICAL_PHASE, US, Clock, Cost, Moment, Race
from simulator.kernel.conflicts import Conflicts

#: How late things may be, in all, along one chain of causes: on an ordinary machine, and on a busy one.
LATENESS, BUSY_LATENESS = 3500 * US, 30 * MS

#: When the cost of work is more uncertain than this, what follows is bounded from its end.
_UNCERTAIN = MS
_MAX_LOG = 200_000

ORIGIN = 0
MAIN = 0  # the main thread's name


class Comparison(NamedTuple):
    opposite: int  # the gap of the edge that says the opposite, from `later` to `earlier`
    race: Race | None  # in the order in which they came; None if no program could tell
    since: int  # nothing before this time depends on it
    access: tuple[Conflicts, Moment] | None = None  # if it orders two accesses to one resource: the later


class Edge(NamedTuple):
    """later >= earlier + gap. A bound has another gap for a busy machine."""

    earlier: int
    later: int
    gap: int
    busy_gap: int
    comparison: Comparison | None = None
    unless: "Edge | None" = None  # it holds only where this one cannot


class Bias(Enum):
    """Push every free variable to one of its bounds, for a program that does sums with the time."""

    EARLY = (False, False)
    LATE = (True, False)
    EARLY_BUSY = (False, True)
    LATE_BUSY = (True, True)


@dataclass
class Names:
    numbers: dict[Hashable, int] = field(default_factory=lambda: {None: ORIGIN})
    whole_ms: set[int] = field(default_factory=set)


class LoggingClock(Clock):
    def __init__(self, names: Names, assignment: Mapping[int, int], bias: Bias | None = None) -> None:
        self._all_names, self._assignment, self._bias = names, assignment, bias
        #: Each variable's name.
        self.names = [ORIGIN]
        self._taken = {ORIGIN}
        self.log: list[Edge] = []
        self._main: set[int] = set()
        self._ideals: list[tuple[int, int]] = []
        self._open: dict[int, tuple[int, Cost]] = {}
        #: When the program first saw the time.
        self.first_read: int | None = None
        super().__init__({})

    @property
    def overflowed(self) -> bool:
        return len(self.log) >= _MAX_LOG

    @property
    def times(self) -> dict[int, int]:
        """Each variable's value, by name."""
        return dict([*zip(self.names, self.values, strict=True), *self._ideals])

    def log_until(self, time: int, alone: bool) -> Iterator[Edge]:
        """The log without the races that cannot change what the main thread did up to that time.

        Those are its own later ones, and if it is `alone`, all later ones: another thread could have been sooner.
        What they implied about earlier moments is kept.
        """
        last_before = cache(lambda chain: chain.last_before(time))
        for edge in self.log:
            if not (comparison := edge.comparison) or comparison.since <= time:
                yield edge
            elif not (alone or edge.earlier in self._main or edge.later in self._main):
                yield from [] if comparison.access and comparison.access[0].observer == MAIN else [edge]
            if comparison and comparison.race and comparison.access and comparison.access[1].value > time:
                chain, later = comparison.access
                for moment, what in last_before(chain):
                    yield self._comparison(moment, later, 1, 1, Race(what, comparison.race.second), None)

    def after(self, owner: Hashable, causes: tuple[Moment, ...], cost: Cost = FREE) -> Moment:
        moment, anchor, reach = self._bounded(owner, causes, cost)
        if _is_uncertain(cost):
            moment.anchor = self._ideal(moment, anchor, reach, cost)
        else:
            moment.anchor, moment.reach = anchor, reach + cost.most
        return moment

    def open(self, owner: Hashable, causes: tuple[Moment, ...], cost: Cost) -> tuple[Moment, bool]:
        """Such work starts a new chain, with a new allowance of lateness."""
        end = self._bounded(owner, causes, cost)[0]
        self._open[end.variable] = len(self.log), cost
        return self._leave_open(end)

    def _bounded(self, owner: Hashable, causes: tuple[Moment, ...], cost: Cost) -> tuple[Moment, int, int]:
        names, log = self.names, self.log
        anchor, reach = causes[0].anchor, causes[0].reach
        for cause in causes[1:]:
            anchor, reach = self._last_chain(anchor, reach, cause.anchor, cause.reach)
        most, most_busy = cost.most + LATENESS, (cost.most_busy if _is_uncertain(cost) else cost.most) + BUSY_LATENESS
        bases = [(names[cause.variable], cause.offset) for cause in causes]
        limits = [(*self._look_up(anchor), reach)]
        name = self._name((owner, limits[0][0], reach, cost, *bases))
        if owner == MAIN:
            self._main.add(name)
        for base, offset in bases:
            log.append(Edge(base, name, offset + cost.least, offset + cost.least_busy))
        if len(causes) == 1:  # slack that the chain has gathered is not for one step to use
            limits.append((*self._look_up(causes[0].variable), causes[0].offset))
        for limit, _, offset in limits:
            log.append(Edge(name, limit, -offset - most, -offset - most_busy))

        chosen = self._assignment.get(name)
        if self._bias:
            late, busy = self._bias.value
            if not late:
                chosen = max(cause.value for cause in causes) + (cost.least_busy if busy else cost.least)
            elif self.first_read is not None:
                chosen = min(value + offset for _, value, offset in limits) + (most_busy if busy else most)
                # Work that shared a core may have ended later than its chain allows for.
                chosen = max(chosen, *(cause.value + cost.least for cause in causes))
        return self._variable(self._typical_start(causes) + cost.typical, chosen), anchor, reach

    def _ideal(self, end: Moment, anchor: int, reach: int, cost: Cost) -> int:
        """A new anchor: when uncertain work would have ended if nothing had been late. The chain goes on from it."""
        real, (old, old_value) = self.names[end.variable], self._look_up(anchor)
        name = self._number(("ideal", real))
        self.log += (
            Edge(old, name, cost.least, cost.least_busy),
            Edge(real, name, -LATENESS, -BUSY_LATENESS),
            Edge(name, real, 0, 0),
            Edge(name, old, -reach - cost.most, -reach - cost.most_busy),
        )
        latest = old_value + reach + (cost.most_busy if self._bias and self._bias.value[1] else cost.most)
        self._ideals.append((name, self._assignment.get(name, min(end.value, latest))))
        return -len(self._ideals)

    def _look_up(self, anchor: int) -> tuple[int, int]:
        """The name and value of a variable, or of an ideal, whose numbers are negative."""
        return (self.names[anchor], self.values[anchor]) if anchor >= 0 else self._ideals[-1 - anchor]

    def close(self, moment: Moment, value: int, slowdown: float) -> None:
        super().close(moment, value, slowdown)
        index, cost = self._open.pop(moment.variable)
        extra, extra_busy = round(cost.most * (slowdown - 1)), round(cost.most_busy * (slowdown - 1))
        while (edge := self.log[index := index - 1]).earlier == self.names[moment.variable]:
            self.log[index] = edge._replace(gap=edge.gap - extra, busy_gap=edge.busy_gap - extra_busy)

    def whole_ms(self, moment: Moment) -> Moment:
        base, offset = self.names[moment.variable], moment.offset
        name = self._name(("ms", base, offset))
        self._all_names.whole_ms.add(name)
        if base in self._main:
            self._main.add(name)
        self._bound(name, base, -offset)
        self._bound(base, name, offset - MS + 1)
        return super().whole_ms(moment)

    def extend(self, seen: Moment, needed: Moment, now: Moment, whole_ms: bool) -> Moment:
        old, new, limit = (self.names[moment.variable] for moment in (seen, needed, now))
        name = self._name(("extend", old, new, needed.offset, limit))
        if whole_ms:
            self._all_names.whole_ms.add(name)
        self._bound(old, name, seen.offset)
        self._bound(new, name, needed.offset)
        self._bound(name, limit, -now.offset)
        gap = seen.offset - needed.offset + 1
        self.log.append(Edge(name, old, -seen.offset, -seen.offset, unless=Edge(old, new, gap, gap)))
        return super().extend(seen, needed, now, whole_ms)

    def not_after(self, first: Moment, second: Moment, race: Race) -> bool:
        if holds := first.value <= second.value:
            self._compare(first, second, 0, 1, race, None)
        else:
            self._compare(second, first, 1, 0, Race(race.second, race.first), None)
        return holds

    def ordered(self, first: Moment, second: Moment, race: Race, chain: Conflicts | None = None) -> None:
        # Which of two simultaneous things goes first is arbitrary, so no other schedule aims at a tie.
        if first.value <= second.value:
            self._compare(first, second, int(first.value < second.value), 1, race, chain)

    def read_by_program(self) -> None:
        if self.first_read is None:
            self.first_read = self.now

    def _begin(self) -> Moment:
        name = self._name("start")
        self._bound(ORIGIN, name, 0)
        self._bound(name, ORIGIN, 1 - MS)
        return self._variable(TYPICAL_PHASE, self._choice())

    def _choice(self) -> int | None:
        return self._assignment.get(self.names[-1])

    def _name(self, key: Hashable) -> int:
        self.names.append(name := self._number(key))
        return name

    def _number(self, key: Hashable) -> int:
        numbers = self._all_names.numbers
        while (name := numbers.setdefault(key, len(numbers))) in self._taken:
            key = ("again", name)
        self._taken.add(name)
        return name

    def _bound(self, earlier: int, later: int, gap: int) -> None:
        self.log.append(Edge(earlier, later, gap, gap))

    def _compare(self, a: Moment, b: Moment, gap: int, opposite: int, race: Race, chain: Conflicts | None) -> None:
        if a.variable != b.variable and len(self.log) < _MAX_LOG:
            self.log.append(self._comparison(a, b, gap, opposite, race, chain))

    def _comparison(self, a: Moment, b: Moment, gap: int, opposite: int, race: Race, chain: Conflicts | None) -> Edge:
        gap += a.offset - b.offset
        comparison = Comparison(
            opposite + b.offset - a.offset, race, min(a.value, self.now), (chain, b) if chain else None
        )
        return Edge(self.names[a.variable], self.names[b.variable], gap, gap, comparison)

    def _last_chain(self, anchor: int, reach: int, other: int, other_reach: int) -> tuple[int, int]:
        """Of two chains of causes, the one that ends later when nothing is late."""
        if anchor == other:
            return anchor, max(reach, other_reach)
        carried = reach if reach < SHORT else 0
        (mine, my_time), (theirs, their_time) = self._look_up(anchor), self._look_up(other)
        lead = reach - carried - other_reach
        if my_time + lead <= their_time:
            self.log.append(Edge(mine, theirs, lead, lead, Comparison(1 - lead, None, min(my_time, self.now))))
            return other, other_reach + carried
        self.log.append(Edge(theirs, mine, 1 - lead, 1 - lead, Comparison(lead, None, min(their_time, self.now))))
        return anchor, reach


def _is_uncertain(cost: Cost) -> bool:
    return cost.most - cost.least > _UNCERTAIN
