"""Why a program did not end, in words that name the cause and the line."""

from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from simulator import limits
from simulator.engine.sandbox import Garbled, State
from simulator.limits import LimitReached
from simulator.network import Network
from simulator.recorder import Task, place
from simulator.results import SimulatorError, StopReason
from simulator.trace import Frame, Queue

if TYPE_CHECKING:
    from simulator.isolate import Isolate
    from simulator.process import Process

_SLICES_TO_LOCATE = 100
_MANY_WRITES = 1000


@dataclass(frozen=True)
class Stuck:
    reason: StopReason
    doing: str  # completes "The main thread ..."
    stack: str


class Usage:
    """How much fuel the run had used when the current task began, and the loop's callback that led to it.

    `writes` counts the current task's.
    """

    __slots__ = ("callback_since", "last", "task_since", "writes")

    def __init__(self) -> None:
        self.task_since = self.callback_since = self.writes = 0
        self.last: Task | None = None

    def begin(self, task: Task, fuel: int) -> None:
        self.task_since, self.writes = fuel, 0
        if self.last is None or task.stack or task.queue is not Queue.MICROTASK:
            self.last = task
        if task.queue is not Queue.TICK and task.queue is not Queue.MICROTASK:
            self.callback_since = fuel


def out_of_fuel(isolate: "Isolate") -> LimitReached:
    usage, fuel = isolate.usage, isolate.process.meter.fuel
    task, allowance = usage.last, isolate.process.meter.allowance
    assert task
    if fuel - usage.task_since > allowance // 10:
        reason, cause = StopReason.FUEL, "an endless loop, or too much computation"
        if usage.writes > _MANY_WRITES:
            reason, cause = StopReason.OUTPUT, f"it printed {usage.writes:,} times, which is too much output"
        elif isolate.memory_grown > limits.MEMORY // 8:
            reason, cause = StopReason.MEMORY, "it kept filling memory, perhaps in an endless loop"
        return LimitReached(reason, f"One callback ran for longer than the simulator allows: {cause}.", locate(isolate))
    if fuel - usage.callback_since > allowance // 4:
        queue = "process.nextTick" if task.queue is Queue.TICK else "microtask (promise)"
        message = f"The {queue} queue never emptied: each callback queued another, so the event loop could not go on."
        return LimitReached(StopReason.ENDLESS, message, place(task.stack))
    message = f"The program was still running callbacks when it reached the simulator's limit; the last was {task.api}."
    return LimitReached(StopReason.EVENTS, message, place(task.stack))


def locate(isolate: "Isolate") -> Frame | None:
    """Where the guest is. It cannot be used afterwards."""
    box = isolate.sandbox
    if box.state == State.WAITING:
        return place(isolate.last_stack)
    box.interrupt()
    # With its stack full, the guest cannot say, and the interruption unwinds all of it.
    with suppress(SimulatorError, RecursionError, Garbled):
        for _ in range(_SLICES_TO_LOCATE):
            for record in box.resume():
                match record:
                    case ["interrupted" | "out-of-memory", str(stack)]:
                        return place(stack) or place(isolate.last_stack)
            if box.state in (State.WAITING, State.OVERFLOWING):
                break
    return place(isolate.last_stack)


def standstill(process: "Process") -> LimitReached:
    """No thread can move, and the main one has not ended."""
    isolates = process.isolates
    stuck = [(isolate, isolate.stuck) for isolate in isolates if isolate.stuck and not isolate.ended]
    # The idle workers of a pool such as Piscina wait in Atomics.wait, and a request could still wake them.
    serving = all(why.reason is StopReason.DEADLOCK and one.id != one.home.main_thread for one, why in stuck)
    if serving and (places := process.part(Network).listening):
        return process.horizon.listening_for_ever(places)
    if not stuck:
        idle = [str(isolate.id) for isolate in isolates[1:] if not isolate.ended]
        holder = (
            f"idle workers keep it alive (thread {', '.join(idle)}). Terminate or unref them"
            if idle
            else ("an open socket, or a port that listens for messages, keeps it alive. Close or unref it")
        )
        return LimitReached(
            StopReason.IDLE, f"The program has nothing left to do, but Node would never exit: {holder}."
        )
    sentences = []
    for isolate, why in stuck:
        at = place(why.stack)
        where = f" at line {at.line} of {at.file}" if at and len(stuck) > 1 else ""
        sentences.append(f"{f'Worker {isolate.id}' if isolate.id else 'The main thread'} {why.doing}{where}.")
    endless = any(why.reason is StopReason.ENDLESS for _, why in stuck)
    opening = "" if endless else "Deadlock: no thread is left that could wake the others. "
    reason = StopReason.ENDLESS if endless else StopReason.DEADLOCK
    return LimitReached(reason, opening + " ".join(sentences), place(stuck[0][1].stack))
