"""Forked processes. Each has its own memory, pool, environment and loop, and a socket to its parent.

They share the machine's cores, files and network, and write straight to the first process's stdout.
"""

from typing import TYPE_CHECKING

from simulator import costs
from simulator.epoll import Call
from simulator.isolate import Isolate
from simulator.kernel.clock import Moment, Race
from simulator.network import Act, Address, Endpoint
from simulator.node.lifecycle import run_script, run_until_exit
from simulator.node.net import Handle, set_loose
from simulator.node.signals import Dispositions, Signals
from simulator.node.spawned import Spawned, make_room
from simulator.ops import op
from simulator.os_process import FIRST_PID, OsProcess
from simulator.program import ROOT
from simulator.trace import ProcessCreated

if TYPE_CHECKING:
    from simulator.process import Process


class Watch(Handle):
    """The parent's hold on a child."""

    @property
    def keeps_alive(self) -> bool:
        return self.refd


class Launches:
    """Each process is compared with the one before it, while neither has done anything yet.

    So one departure lets a process overtake another, where each of their later steps would otherwise take one.
    """

    def __init__(self, process: "Process") -> None:
        self._clock = process.clock
        self._last: tuple[Moment, Call] | None = None

    def launch(self, thread: int, forked: Moment) -> Moment:
        loaded, what = self._clock.after(thread, (forked,), costs.PROCESS_LOAD), Call("start", "", thread)
        if self._last and self._last[0].value > forked.value:
            self._clock.not_after(self._last[0], loaded, Race(self._last[1], what))
        self._last = loaded, what
        return loaded


class Child(Spawned):
    def __init__(self, watch: Watch, channel: Endpoint, settings: str) -> None:
        parent, process = watch.isolate, watch.isolate.process
        self._watch, self._channel, self._settings = watch, channel, settings
        home = OsProcess(process, len(process.isolates), {})
        home.part(Dispositions).life = self
        loaded = process.part(Launches).launch(home.main_thread, parent.thread.mark())
        self.isolate = Isolate(home, home.main_thread, loaded, self._live)
        process.isolates.append(self.isolate)

    def _run(self) -> None:
        isolate, parent = self.isolate, self._watch.isolate
        isolate.work("start-up", costs.PROCESS_START, stack=self._watch.stack)
        pids = FIRST_PID + isolate.id, FIRST_PID + parent.home.main_thread
        run_script(isolate, "child", *pids, set_loose(isolate, self._channel), self._settings)
        isolate.thread.spend(costs.LOOP_START)
        run_until_exit(isolate)

    def _live(self, isolate: Isolate) -> None:
        code = self._run_to_end()
        code = None if code is None else code % 256
        isolate.end(1 if code is None else code)
        if not self._channel.closed:  # it was killed while it started
            self._channel.close(self._act())
        isolate.thread.spend(costs.PROCESS_EXIT)
        watch, signals = self._watch, self._watch.isolate.part(Signals)

        def report() -> None:
            isolate.process.running_workers -= 1
            watch.close()
            signals.call_back(watch.number, "exit", code, isolate.home.part(Dispositions).killed_by)

        signals.post("exit", report, self._act())

    def _act(self) -> Act:
        return Act(self.isolate.thread.mark(), self.isolate, Call("exit", "", self.isolate.id))


@op("child.fork")
def fork(isolate: Isolate, number: int, path: str, settings: str, stack: str) -> tuple[int, int]:
    """The child's id, and a ticket for the parent's end of their channel. `settings` is for the child's guest."""
    process = isolate.process
    make_room(isolate, stack)
    process.hold(len(settings))
    isolate.thread.spend(costs.FORK)
    isolate.record(ProcessCreated, len(process.isolates), path.removeprefix(f"{ROOT}/"), stack=stack)
    near, far = Endpoint.pair(process, Address("", 0), Address("", 0))
    watch = Watch(isolate, number, stack)
    watch.update()
    return FIRST_PID + Child(watch, far, settings).isolate.id, set_loose(isolate, near)
