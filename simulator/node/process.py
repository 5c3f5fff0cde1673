"""What process.cpuUsage and process.memoryUsage report."""

from typing import TYPE_CHECKING

from simulator.isolate import Isolate
from simulator.ops import op
from simulator.trace import Finished, Started

if TYPE_CHECKING:
    from simulator.process import Process


class Busy:
    """The time that all threads have spent in callbacks, added up from the records as far as they go."""

    def __init__(self, process: "Process") -> None:
        self._process = process
        self._read = self._finished = 0
        self._since: dict[int, int] = {}

    def until(self, now: int) -> int:
        records = self._process.records
        for time, kind, thread, *_ in records[self._read :]:
            if kind is Started:
                self._since.setdefault(thread, time)
            elif kind is Finished:
                self._finished += time - self._since.pop(thread, time)
        self._read = len(records)
        return self._finished + sum(max(0, now - since) for since in self._since.values())


@op("process.cpu")
def cpu(isolate: Isolate) -> int:
    isolate.clock.read_by_program()
    return isolate.process.part(Busy).until(isolate.thread.time)


@op("process.memory")
def memory(isolate: Isolate) -> int:
    return isolate.process.memory_used
