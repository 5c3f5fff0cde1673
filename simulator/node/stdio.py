"""stdout and stderr."""

from collections.abc import Callable

from simulator import costs
from simulator.isolate import Isolate
from simulator.ops import op


class Stdio:
    def __init__(self, isolate: Isolate) -> None:
        self._isolate, self._open = isolate, False
        #: A worker's text goes to its parent instead.
        self.write: Callable[[str, str, str], None] = self.write_directly

    def open(self) -> None:
        if not self._open:
            self._open = True
            self._isolate.thread.spend(costs.FIRST_OUTPUT)

    def write_directly(self, stream: str, text: str, stack: str) -> None:
        self._isolate.process.print(self._isolate, stream, text, stack)


@op("write")
def write(isolate: Isolate, stream: str, text: str, stack: str) -> None:
    stdio = isolate.part(Stdio)
    stdio.open()
    isolate.thread.spend(costs.OUTPUT)
    stdio.write(stream, text, stack)
