"""Signals, and process.kill. A child's exit is a signal to its parent too."""

from collections import deque
from collections.abc import Callable

from simulator.epoll import Call, Descriptor
from simulator.isolate import Isolate
from simulator.kernel.conflicts import Conflicts
from simulator.network import Act
from simulator.node.lifecycle import ThreadExit
from simulator.node.spawned import Spawned
from simulator.ops import op
from simulator.os_process import FIRST_PID, OsProcess

_HARMLESS = ("SIGCHLD", "SIGCONT", "SIGPIPE", "SIGURG", "SIGUSR1", "SIGWINCH")


class Signals(Descriptor):
    goes_last = True

    def __init__(self, isolate: Isolate) -> None:
        super().__init__(isolate, "")
        self._waiting: deque[tuple[str, Callable[[], None]]] = deque()
        self._order = Conflicts(isolate.clock)

    @property
    def event(self) -> str | None:
        return self._waiting[0][0] if self._waiting else None

    def post(self, name: str, deliver: Callable[[], None], act: Act) -> None:
        self._order.write(act.at, act.what)
        self._waiting.append((name, deliver))
        self.changed(act)

    def serve(self) -> None:
        for _ in range(len(self._waiting)):
            self._waiting.popleft()[1]()


class Dispositions:
    """What a process does on each signal."""

    def __init__(self, _: OsProcess) -> None:
        #: The guest's callback, for the signals that the program listens for.
        self.handlers: dict[str, int] = {}
        #: For a forked process: how to end it, and the signal that did.
        self.life: Spawned | None = None
        self.killed_by: str | None = None


@op("signal.listen")
def listen(isolate: Isolate, name: str, handle: int | None) -> None:
    handlers = isolate.home.part(Dispositions).handlers
    if handle:
        handlers[name] = handle
    else:
        handlers.pop(name, None)


@op("signal.send")
def send(isolate: Isolate, pid: int, name: str | None, number: int, stack: str) -> bool:
    """Whether there is such a process."""
    act, isolates = Act(isolate.thread.mark(), isolate, Call(f"{name}", stack, isolate.id)), isolate.process.isolates
    target = isolates[pid - FIRST_PID] if 0 <= pid - FIRST_PID < len(isolates) else None
    if not target or target.id != target.home.main_thread or target.ended:
        return False
    dispositions = target.home.part(Dispositions)
    if name and name != "SIGKILL" and (handle := dispositions.handlers.get(name)):
        signals = target.part(Signals)
        signals.post(name, lambda: signals.call_back(handle, name), act)
    elif name and name not in _HARMLESS:
        if not (life := dispositions.life):
            target.thread.interrupt(ThreadExit(128 + number))
        elif life.terminate(act.at, stack):
            dispositions.killed_by = name
        isolate.thread.check_interruption()
    return True
