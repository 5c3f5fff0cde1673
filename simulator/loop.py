"""The event loop, phase by phase, in the order of libuv's `uv_run`."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from simulator import costs
from simulator.node.immediates import Immediates
from simulator.node.timers import Timers
from simulator.poll import Poll
from simulator.trace import Phase

if TYPE_CHECKING:
    from simulator.isolate import Isolate
    from simulator.node.perf_hooks import DelayMonitor


class Loop:
    def __init__(self, isolate: "Isolate") -> None:
        self._isolate = isolate
        self.phase, self.turn = Phase.MAIN, 0
        self.timers = Timers(isolate)
        self.poll = Poll(isolate)
        self.immediates = Immediates(isolate)
        self.closing: list[Callable[[], None]] = []
        #: Unfinished pool jobs, and ports and workers that are ref'd.
        self.holds = 0
        #: When it first ran, and the enabled results of `monitorEventLoopDelay`.
        self.started: int | None = None
        self.monitors: list[DelayMonitor] = []

    def run(self) -> None:
        self.started = self.started or self._isolate.thread.time
        if self.alive:
            self.run_timers()  # once before the first turn; from then on, timers end each turn
        while self.alive:
            self.turn += 1
            # libuv's pending, idle and prepare phases come here. They run a program's code only for sockets.
            self.run_poll()
            self.finish_turn()

    def finish_turn(self) -> None:
        self.run_check()
        self.run_closing()
        self.run_timers()

    @property
    def alive(self) -> bool:
        """A pending promise is none of these, and neither is anything that was unref'd."""
        return bool(self.timers.refs or self.holds or self.immediates.refs or self.closing)

    @property
    def may_sleep(self) -> bool:
        return bool(self.timers.refs or self.holds) and not self.immediates.refs and not self.closing

    def run_poll(self) -> None:
        """Pool completions and messages. With nothing else to do, sleep until one comes or a timer is due."""
        self.phase = Phase.POLL
        self._isolate.thread.spend(costs.TURN)
        self.poll.run()

    def run_check(self) -> None:
        self.phase = Phase.CHECK
        self._isolate.drain()  # after Node's own immediates; only a callback that threw has left anything
        self.immediates.run()

    def run_closing(self) -> None:
        """The `close` events of the handles closed so far, last closed first."""
        self.phase = Phase.CLOSE
        handles, self.closing = self.closing, []
        for close in reversed(handles):
            close()

    def run_timers(self) -> None:
        self.phase = Phase.TIMERS
        self.timers.run()
