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
        self.pending: list[Callable[[], None]] = []
        self.closing: list[Callable[[], None]] = []
        #: Unfinished pool jobs, and the ports, sockets and workers that are ref'd.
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
            self.run_pending(rounds=1)
            # libuv's idle and prepare phases come here. They run none of a program's code.
            self.run_poll()
            self.run_pending(rounds=8)
            self.run_check()
            self.run_closing()
            self.run_timers()

    @property
    def alive(self) -> bool:
        """A pending promise is none of these, and neither is anything that was unref'd."""
        return bool(self.timers.refs or self.holds or self.immediates.refs or self.pending or self.closing)

    @property
    def may_sleep(self) -> bool:
        if self.immediates.refs or self.pending or self.closing or (self.poll.epoll and self.poll.epoll.busy):
            return False
        # A wake-up left from the process's start ends its first poll. Only an unref'd immediate can tell.
        if self.turn == 1 and self.immediates.waiting and self._isolate.id == self._isolate.home.main_thread:
            return False
        return bool(self.timers.refs or self.holds)

    def run_pending(self, rounds: int) -> None:
        """What libuv put off for a socket, such as its shutdown."""
        while self.pending and rounds:
            self.phase, rounds = Phase.PENDING, rounds - 1
            callbacks, self.pending = self.pending, []
            for callback in callbacks:
                callback()

    def run_poll(self) -> None:
        """Sockets, pool completions and messages. With nothing else to do, sleep until one comes or a timer is due."""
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
