"""monitorEventLoopDelay and eventLoopUtilization.

A monitor is a repeating timer that runs no JavaScript. So it is left out of the loop, and its beats are worked
out from when the loop slept and when it passed its timers phase. That costs nothing per beat, and races nothing.
"""

from collections import Counter

from simulator import costs, limits
from simulator.isolate import Isolate
from simulator.kernel.clock import MS
from simulator.node import clock
from simulator.node.worker import Family
from simulator.ops import op
from simulator.trace import Phase


class DelayMonitor:
    def __init__(self, isolate: Isolate, resolution: int) -> None:
        self._isolate = isolate
        self._interval = max(1, resolution) * MS
        self._due = self._passes = 0
        self.last_beat: int | None = None
        #: The gaps between beats that the guest has not yet been told of.
        self.gaps: Counter[int] = Counter()

    def start(self) -> None:
        self._due, self._passes = self._isolate.thread.time + self._interval, self._timer_passes()

    def slept(self, start: int, end: int) -> None:
        self._isolate.process.meter.charge(limits.PER_JOB_RECORD)
        first = max(start, self._due + costs.TIMER_LATENESS)
        if first <= end:
            self._beat(first)
            period = self._interval + costs.TIMER_LATENESS
            if more := (end - first) // period:
                self.gaps[period] += more - 1
                self.last_beat = first + (more - 1) * period
                self._beat(first + more * period)

    def before_callback(self) -> None:
        self._isolate.process.meter.charge(limits.PER_JOB_RECORD)
        passes, now = self._timer_passes(), self._isolate.thread.time
        if passes != self._passes and self._due <= now:
            self._beat(now)
        self._passes = passes

    def _timer_passes(self) -> int:
        loop = self._isolate.loop
        return loop.turn + (loop.phase is Phase.TIMERS) - (loop.phase is Phase.MAIN)

    def _beat(self, time: int) -> None:
        if self.last_beat is not None:
            self.gaps[time - self.last_beat] += 1
        self.last_beat, self._due = time, time + self._interval


class Monitors(list[DelayMonitor]):
    def __init__(self, isolate: Isolate) -> None:
        super().__init__()


@op("delay.new")
def new(isolate: Isolate, resolution: int) -> int:
    monitors = isolate.part(Monitors)
    monitors.append(DelayMonitor(isolate, resolution))
    return len(monitors) - 1


@op("delay.enable")
def enable(isolate: Isolate, number: int, wanted: bool) -> None:
    monitor = isolate.part(Monitors)[number]
    if wanted:
        monitor.start()
        isolate.loop.monitors.append(monitor)
    else:
        isolate.loop.monitors.remove(monitor)


@op("delay.reset")
def reset(isolate: Isolate, number: int) -> None:
    isolate.part(Monitors)[number].last_beat = None


@op("delay.take")
def take(isolate: Isolate, number: int) -> list[tuple[int, int]]:
    monitor = isolate.part(Monitors)[number]
    isolate.clock.read_by_program()
    gaps, monitor.gaps = monitor.gaps, Counter()
    return [(gap, times) for gap, times in gaps.items() if gap > 0]


@op("loop.use")
def use(isolate: Isolate, worker: int | None) -> tuple[int, int] | None:
    """How long a loop has been idle and active, if it is running."""
    now, child = clock.read(isolate), isolate.part(Family).children.get(worker or 0)
    owner = child.isolate if child else isolate
    loop = owner.loop
    if (worker and not child) or owner.ended or loop.started is None or loop.started > now:
        return None
    idle = loop.poll.idle_time(now)
    return idle, max(0, now - loop.started - idle)
