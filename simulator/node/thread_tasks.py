"""What other threads ask a loop to do outside any port: report a worker's exit, end an `Atomics.waitAsync`."""

from simulator.isolate import Isolate
from simulator.poll import Source


class ThreadTasks(Source):
    """A wake-up looks here after the pool's completions, and before any port."""

    def __init__(self, isolate: Isolate) -> None:
        super().__init__(isolate, rank=-1, snapshots=True)
        isolate.loop.poll.watch(self)
