"""stdout and stderr."""

from collections.abc import Callable
from typing import NamedTuple

from simulator import costs
from simulator.isolate import Isolate
from simulator.ops import op
from simulator.recorder import Task
from simulator.trace import Queue


class Chunk(NamedTuple):
    """A write, on its way from a worker to its parent."""

    text: str
    stack: str
    origin: Task | None
    #: To run when the parent has asked for more.
    callback: Task | None


class Stdio:
    def __init__(self, isolate: Isolate) -> None:
        self._isolate, self._open = isolate, False
        self._to_parent: Callable[[str, Chunk], None] | None = None

    def open(self) -> None:
        if not self._open:
            self._open = True
            self._isolate.thread.spend(costs.FIRST_OUTPUT)

    def redirect(self, to_parent: Callable[[str, Chunk], None]) -> None:
        """A worker's streams are ready when it starts, and lead to its parent's."""
        self._open, self._to_parent = True, to_parent

    def write(self, stream: str, text: str, stack: str, origin: Task | None = None, handle: int = 0) -> None:
        isolate = self._isolate
        self.open()
        isolate.thread.spend(costs.OUTPUT)
        if self._to_parent:
            callback = isolate.queue(Queue.MESSAGE, f"process.{stream}.write", stack, handle) if handle else None
            self._to_parent(stream, Chunk(text, stack, origin or isolate.task, callback))
        else:
            isolate.process.print(isolate, stream, text, stack, origin)


@op("write")
def write(isolate: Isolate, stream: str, text: str, stack: str, handle: int) -> None:
    isolate.usage.writes += 1
    isolate.part(Stdio).write(stream, text, stack, handle=handle)
