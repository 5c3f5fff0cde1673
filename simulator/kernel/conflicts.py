"""Log the order of accesses to one resource, but only where another order could change something."""

from simulator.kernel.clock import Clock, Moment, Race

#: When, and what it was, for an explanation.
Access = tuple[Moment, object]


class Conflicts:
    """Reads commute with each other, and a write with nothing. Accesses must come in order of time.

    Only neighbours are compared, since the rest follows from that.
    """

    __slots__ = ("_clock", "_past", "_reads", "_write", "observer")

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        #: The only thread that can tell the order, if there is such a one.
        self.observer: int | None = None
        self._write: Access | None = None
        self._reads: dict[object, Access] = {}
        self._past: list[tuple[Access, bool]] = []

    def read(self, moment: Moment, what: object, reader: object) -> None:
        """Of several reads by one `reader`, which cannot overtake each other, only the last is kept."""
        if self._write:
            self._clock.ordered(self._write[0], moment, Race(self._write[1], what), self)
        self._reads[reader] = access = moment, what
        self._past.append((access, False))

    def write(self, moment: Moment, what: object) -> None:
        if self._write:
            self._clock.ordered(self._write[0], moment, Race(self._write[1], what), self)
        self.follow(moment, what)

    def follow(self, moment: Moment, what: object) -> None:
        """A write that is already known to come after the last one, unless it is an earlier look."""
        self._past.append(((moment, what), True))
        if self._write and moment.value < self._write[0].value:
            return
        if self._reads:
            for read, reading in self._reads.values():
                self._clock.ordered(read, moment, Race(reading, what), self)
            self._reads.clear()
        self._write = moment, what

    def glance(self, moment: Moment, what: object) -> None:
        """A look as of another thread's moment. The last access may as well have been later, so it still counts."""
        self._past.append(((moment, what), False))
        if not self._write or moment.value >= self._write[0].value:
            self._reads[None] = moment, what

    def last_before(self, time: int) -> list[Access]:
        """What a later access would first have to overtake, to change anything up to that time."""
        found = []
        for access, writes in sorted(self._past, key=lambda past: past[0][0].value)[::-1]:
            if access[0].value <= time:
                found.append(access)
                if writes:
                    break
        return found
