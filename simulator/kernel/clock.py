"""Virtual time, in integer nanoseconds.

Whatever can happen late is a *variable*: a clock read, a wake-up, the end of a job. A schedule gives
some variables their values and the rest take typical ones. Times are compared only through the clock,
so that `LoggingClock` can note every comparison that another schedule might turn round.
"""

from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from simulator.results import Schedule

if TYPE_CHECKING:
    from simulator.kernel.conflicts import Conflicts

US, MS, SECOND = 1_000, 1_000_000, 1_000_000_000
NEVER = 1 << 1100  # beyond any double, so beyond any delay that a program can ask for

#: Work this short is added to the chain of causes that it waits for, instead of racing it.
SHORT = 500 * US

#: Where within its millisecond the loop's clock typically stands when the program starts.
TYPICAL_PHASE = 200 * US


class Cost(NamedTuple):
    """How long something takes: typically, on an ordinary machine, and on a busy one."""

    typical: int
    least: int
    most: int
    least_busy: int
    most_busy: int

    def plus(self, other: "Cost") -> "Cost":
        a, b = self, other
        return Cost(a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3], a[4] + b[4])


FREE = Cost(0, 0, 0, 0, 0)


class Moment:
    """A variable plus a constant.

    It is no later than `anchor + reach`, plus the allowance of lateness. What waits for it typically
    resumes at `expected`, which for a timer is a little after `value`.
    """

    __slots__ = ("anchor", "expected", "offset", "reach", "value", "variable")

    def __init__(self, variable: int, value: int) -> None:
        self.variable, self.offset, self.value, self.expected = variable, 0, value, value
        self.anchor, self.reach = variable, 0

    def plus(self, delay: int, early: int = 0, late: int = 0) -> "Moment":
        """`delay` later. A wait for it may end `early`, and typically ends `late`."""
        moment = Moment(self.variable, self.value + delay - early)
        moment.offset, moment.expected = self.offset + delay - early, self.expected + delay + late
        moment.anchor, moment.reach = self.anchor, self.reach + delay + 2 * late
        return moment

    def rechained(self, since: "Moment", onto: "Moment") -> "Moment":
        """The same moment, bounded by a chain that is known to end after `since`, if it is only just after that."""
        if self.anchor != since.anchor or self.anchor == onto.anchor or self.reach - since.reach >= SHORT:
            return self
        moment = self.plus(0)
        moment.anchor, moment.reach = onto.anchor, onto.reach + self.reach - since.reach
        return moment


class Race(NamedTuple):
    """What a comparison `first <= second` is about, so that its other result can be explained."""

    first: object
    second: object


class Interleaved:
    """As a side of a race: an access to shared memory."""

    __slots__ = ()


class Clock:
    def __init__(self, schedule: Mapping[int, int]) -> None:
        self._schedule = schedule
        #: Every variable's value. Variable 0 is the origin.
        self.values = [0]
        #: How far the kernel has got. No thread is behind this.
        self.now = 0
        self._chosen: list[tuple[int, int]] = []
        self.start = self._begin()

    @property
    def schedule(self) -> Schedule:
        return tuple(self._chosen)

    def after(self, owner: Hashable, causes: tuple[Moment, ...], cost: Cost = FREE) -> Moment:
        """A new variable: `cost` after the last of `causes`, or later."""
        if (chosen := self._choice()) is not None:  # a schedule may come from another program
            chosen = max(chosen, *(cause.value for cause in causes))
        return self._variable(self._typical_start(causes) + cost.typical, chosen)

    def open(self, owner: Hashable, causes: tuple[Moment, ...], cost: Cost) -> tuple[Moment, bool]:
        """Like `after`, for work that shares a core. Unless the schedule fixes its end, `close` will."""
        return self._leave_open(self.after(owner, causes, cost))

    def close(self, moment: Moment, value: int, slowdown: float) -> None:
        self.values[moment.variable] = moment.value = moment.expected = value

    def whole_ms(self, moment: Moment) -> Moment:
        """What libuv's clock shows at `moment`."""
        shown = self._variable(moment.value - moment.value % MS, None)
        shown.expected, shown.anchor, shown.reach = moment.value, moment.anchor, moment.reach
        return shown

    def extend(self, seen: Moment, needed: Moment, now: Moment, whole_ms: bool) -> Moment:
        """A snapshot that includes `needed`: either the one taken at `seen`, or a new one up to `now`.

        Where nothing could have run between the two, no program can tell which, so it is not a race.
        """
        fresh = now.value - now.value % MS if whole_ms else now.value
        snapshot = self._variable(seen.value if needed.value <= seen.value else fresh, self._choice())
        snapshot.anchor, snapshot.reach = now.anchor, now.reach
        return snapshot

    def not_after(self, first: Moment, second: Moment, race: Race) -> bool:
        return first.value <= second.value

    def ordered(self, first: Moment, second: Moment, race: Race, chain: "Conflicts | None" = None) -> None:
        """Note that `first` came before `second`, and that it matters."""

    def read_by_program(self) -> None:
        """The program saw the time, and may do sums with it that no log can follow."""

    def is_typical(self, latest: Moment) -> bool:
        return not self._chosen or self._chosen[-1][0] != latest.variable

    def _leave_open(self, end: Moment) -> tuple[Moment, bool]:
        if self.is_typical(end):
            end.value = NEVER
        return end, end.value < NEVER

    def _begin(self) -> Moment:
        return self._variable(TYPICAL_PHASE, self._choice())

    def _choice(self) -> int | None:
        return self._schedule.get(len(self.values))

    def _variable(self, typical: int, chosen: int | None) -> Moment:
        variable = len(self.values)
        if chosen is not None:
            self._chosen.append((variable, chosen))
        self.values.append(typical if chosen is None else chosen)
        return Moment(variable, self.values[-1])

    @staticmethod
    def _typical_start(causes: tuple[Moment, ...]) -> int:
        start = causes[0].value
        for cause in causes[1:]:
            if cause.value > start:
                start = cause.expected
        return start
