"""setImmediate: the check phase."""

from typing import TYPE_CHECKING

from simulator.ops import op
from simulator.recorder import Task
from simulator.trace import Cancelled, Queue

if TYPE_CHECKING:
    from simulator.isolate import Isolate


class Immediates:
    def __init__(self, isolate: "Isolate") -> None:
        self._isolate = isolate
        #: By the guest's handle, oldest first.
        self.waiting: dict[int, Task] = {}
        self.refs: set[int] = set()

    def run(self) -> None:
        """Run those that are waiting now. Any that they queue wait for the next turn."""
        isolate = self._isolate
        while self.waiting:
            threw = False
            for handle in list(self.waiting):
                if task := self.waiting.pop(handle, None):
                    self.refs.discard(handle)
                    if not (threw := not isolate.run(task)):
                        isolate.drain()
            # When the last one throws, Node starts over as if the batch were unfinished.
            if not threw:
                return


@op("immediate.start")
def start(isolate: "Isolate", handle: int, api: str, stack: str) -> None:
    immediates = isolate.loop.immediates
    immediates.waiting[handle] = isolate.queue(Queue.IMMEDIATE, api, stack, handle)
    immediates.refs.add(handle)


@op("immediate.ref")
def ref(isolate: "Isolate", handle: int, wanted: bool) -> None:
    immediates = isolate.loop.immediates
    if wanted and handle in immediates.waiting:
        immediates.refs.add(handle)
    else:
        immediates.refs.discard(handle)


@op("immediate.clear")
def clear(isolate: "Isolate", handle: int, stack: str) -> None:
    immediates = isolate.loop.immediates
    immediates.refs.discard(handle)
    if task := immediates.waiting.pop(handle, None):
        isolate.record(Cancelled, task, stack=stack)
