"""Log the order of accesses to one resource, but only where another order could change something."""

from simulator.kernel.clock import Clock, Moment, Race


class Conflicts:
    """Reads commute with each other, and a write with nothing. Accesses must come in order of time."""

    __slots__ = ("_clock", "_reads", "_write")

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._write: tuple[Moment, object] | None = None
        self._reads: dict[object, tuple[Moment, object]] = {}

    def read(self, moment: Moment, what: object, reader: object) -> None:
        """Of several reads by one `reader`, which cannot overtake each other, only the last is kept."""
        if self._write:
            self._clock.ordered(self._write[0], moment, Race(self._write[1], what), self)
        self._reads[reader] = moment, what

    def write(self, moment: Moment, what: object) -> None:
        if self._write:
            self._clock.ordered(self._write[0], moment, Race(self._write[1], what), self)
        self.follow(moment, what)

    def follow(self, moment: Moment, what: object) -> None:
        """A write that is already known to come after the last one, unless it is an earlier look."""
        if self._write and moment.value < self._write[0].value:
            return
        if self._reads:
            for read, reading in self._reads.values():
                self._clock.ordered(read, moment, Race(reading, what), self)
            self._reads.clear()
        self._write = moment, what
