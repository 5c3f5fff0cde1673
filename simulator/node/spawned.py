"""What a worker and a forked process have in common: another thread starts it, and can stop it anywhere."""

from simulator import limits
from simulator.engine.image import SPARES
from simulator.isolate import Isolate
from simulator.kernel.clock import Moment, Race
from simulator.limits import LimitReached
from simulator.node.lifecycle import ThreadExit
from simulator.recorder import describe, place
from simulator.results import StopReason


class Terminated(Exception):
    def __init__(self, at: Moment) -> None:
        self.at = at


class Spawned:
    isolate: Isolate
    _ending = False

    def terminate(self, at: Moment, stack: str) -> bool:
        """Stop the thread wherever it is. False if it had ended by itself."""
        thread, what = self.isolate.thread, describe("call of terminate", stack)
        step = f"worker {self.isolate.id}'s next step"
        thread.clock.ordered(thread.reached, at, Race(step, what))
        if self._ending:
            return False
        self._ending = True
        if thread.awaited:
            thread.clock.ordered(at, thread.awaited, Race(what, step))
        self.isolate.process.approximate |= thread.is_computing
        thread.interrupt(Terminated(at))
        return True

    def _run(self) -> None:
        """The thread's whole life. It ends by raising `ThreadExit`."""
        raise NotImplementedError

    def _run_to_end(self) -> int | None:
        """The exit code, or None if it was terminated."""
        isolate = self.isolate
        try:
            try:
                isolate.thread.check_interruption()
                self._run()
            except ThreadExit as end:
                isolate.thread.mark()
                self._ending = True
                return end.code
        except Terminated as termination:
            isolate.thread.move_to(termination.at)
            isolate.forget_after(termination.at.value)
        return None


def make_room(parent: Isolate, stack: str) -> None:
    """Count one more thread, until its parent has seen it exit."""
    process = parent.process
    if process.running_workers == limits.THREADS:
        message = f"The program started more than the {limits.THREADS} workers at once that the simulator allows."
        raise LimitReached(StopReason.THREADS, message, place(stack))
    process.meter.fuel += limits.PER_WORKER + limits.PER_NEW_SANDBOX * (process.running_workers >= SPARES)
    process.has_workers = True
    process.running_workers += 1
