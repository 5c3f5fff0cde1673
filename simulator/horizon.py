"""The horizon: where a run ends if its program would only idle, or beat, for ever.

A timer is a *heartbeat* once the place that starts it has done so many times in a row. A run reaches the horizon
when nothing but heartbeats is left. While something else is, however far off, the run goes on; and if it cannot
afford all the beats until then, it leaves them out.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from simulator.kernel.clock import MS, NEVER, SECOND
from simulator.limits import LimitReached
from simulator.recorder import place
from simulator.results import StopReason
from simulator.trace import BeatsSkipped

if TYPE_CHECKING:
    from simulator.isolate import Isolate
    from simulator.node.timers import Timer
    from simulator.process import Process


@dataclass(frozen=True)
class Patience:
    """How often and for how long a heartbeat must have been all that was left."""

    beats: int
    time: int


USUAL = Patience(1000, 60 * SECOND)
#: Once a heartbeat has lasted for half of the work that the run had left.
HURRIED = Patience(200, 0)
#: Once every simulated client has had its answer.
SERVED = Patience(10, SECOND)


@dataclass(slots=True)
class Rhythm:
    """The timers that one place in the program has started, each after the last had fired or been cleared."""

    since: int
    fuel: int
    latest: "Timer"
    beats: int = 1
    #: Until this beat, the program may still be acting on something else that has happened.
    settles: int = 0


class Horizon:
    def __init__(self, process: "Process") -> None:
        self._process = process
        self._rhythms: dict[tuple[int, str], Rhythm] = {}
        self._patience = USUAL
        self._skip_until = 0

    def clients_are_served(self) -> None:
        self._patience = SERVED
        self._rhythms.clear()

    def delay(self, timer: "Timer", isolate: "Isolate") -> int:
        """Count a timer's start. It waits for this many milliseconds: its own, unless beats are being left out."""
        task, now = timer.task, isolate.thread.now.value
        assert task.delay_ms
        if not (rhythm := self._rhythms.get((task.thread, task.stack))):
            rhythm = self._rhythms[task.thread, task.stack] = Rhythm(now, self._process.meter.fuel, timer)
        elif not rhythm.latest.list:
            rhythm.latest = timer
            rhythm.beats += 1
        if rhythm.beats < HURRIED.beats or (skipped := (self._skip_until - now) // MS // task.delay_ms) < 1:
            return task.delay_ms
        self._process.approximate = True
        isolate.record(BeatsSkipped, task.id, skipped, stack=task.stack)
        return task.delay_ms * (skipped + 1)

    def before_firing(self, timer: "Timer", isolate: "Isolate") -> None:
        task, meter, now = timer.task, self._process.meter, isolate.thread.time
        rhythm = self._rhythms.get((task.thread, task.stack))
        if not rhythm or rhythm.latest is not timer:
            return
        hurried = 2 * meter.fuel > meter.limit + rhythm.fuel
        patience = HURRIED if hurried and self._patience is USUAL else self._patience
        if rhythm.beats <= patience.beats:
            return
        if (news := self._next_news(isolate, patience)) < NEVER:
            rhythm.settles = max(rhythm.settles, rhythm.beats + (patience.beats if news > now + SECOND else 2))
            self._skip_until = news if hurried else 0
        elif rhythm.beats > rhythm.settles and now - rhythm.since >= patience.time:
            message = "The run reached its horizon: nothing is left but a timer, which has repeated"
            message += f" {rhythm.beats - 1:,} times.{self._about_clients}"
            raise LimitReached(StopReason.HORIZON, message, place(task.stack))

    @property
    def _about_clients(self) -> str:
        if not self._process.program.requests:
            return ""
        return f" {'Every' if self._patience is SERVED else 'Not every'} request has been answered."

    def _next_news(self, current: "Isolate", patience: Patience) -> int:
        """When something other than a heartbeat is next due."""
        isolates = [isolate for isolate in self._process.isolates if not isolate.ended]
        if current.loop.immediates.refs or current.loop.closing or current.loop.poll.has_waiting:
            return current.thread.time
        news = self._process.kernel.next_time_but([one.thread for one in isolates if one.loop.poll.sleeping])
        for isolate in isolates:
            for timer in isolate.loop.timers.waiting():
                rhythm = self._rhythms.get((timer.task.thread, timer.task.stack))
                if not rhythm or rhythm.beats < patience.beats:
                    news = min(news, timer.due.value)
                    break
        return news

    def listening_for_ever(self, places: list[int | str]) -> LimitReached:
        where = " and ".join(f"port {at}" if isinstance(at, int) else at for at in places[:3])
        message = f"The run reached its horizon: the server would listen on {where} for ever.{self._about_clients}"
        return LimitReached(StopReason.HORIZON, message)
