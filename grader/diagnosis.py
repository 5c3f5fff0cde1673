"""Names the misconception that would lead someone to expect one line before another, and tells slips from those."""

import re
from collections.abc import Collection, Mapping

from grader.causes import DRAINED, Wait, queuing_of, start_of, wait_of
from grader.circumstances import Circumstance, circumstance_of
from grader.misconceptions import Misconception
from simulator.results import Run
from simulator.trace import Frame, Line, Queue, Queued, Started, Threw, Trace

_ASYNC = re.compile(r"(?:async\s+(?:function\s+)?|\b(?=\w+\s*=\s*async\b))(\w+)")
#: Someone who knows the queues well can still be surprised by the other circumstances.
_BY_CIRCUMSTANCE = {
    Circumstance.POOL_QUEUE: Misconception.POOL_UNBOUNDED,
    Circumstance.PAST_THE_POOL: Misconception.NETWORK_USES_POOL,
}


def diagnose(
    trace: Trace, first: Line, expected: Line, sources: Mapping[str, str], given: Collection[str] = ()
) -> Misconception | None:
    """`first` is printed where `expected` was expected. None if no one belief accounts for that.

    A student who wrote the program was `given` some files, whose `await`s say nothing of what they believe.
    """
    wait = wait_of(trace, first, expected)
    here = trace[first.event].stack
    if _mentions(here[1:], sources, ".emit("):
        return Misconception.EMIT_IS_ASYNC
    if wait.same_task:
        return Misconception.ASYNC_STARTS_LATER if _starts_async(here, trace[expected.event].stack, sources) else None
    waiting, running = wait.waiting, trace[first.event].cause
    if wait.queued and wait.queued.api == "await" and first.queue not in DRAINED and _began_in(trace, wait, running):
        place = wait.queued.place
        return None if place and place.file in given else Misconception.AWAIT_BLOCKS
    if first.queue is Queue.SCRIPT:
        return Misconception.TIMER_INTERRUPTS if waiting and waiting.queue is Queue.TIMER else None
    if circumstance := circumstance_of(trace, wait):
        return _BY_CIRCUMSTANCE.get(circumstance)
    return _by_queues(trace, first, wait, waiting) if waiting else None


def is_slip(run: Run) -> bool:
    """Does the run crash on a slip of the pen? Other crashes may be just what a misconception leads to."""
    if not (crash := run.crash):
        return False
    if crash.name == "ReferenceError":  # in a worker, the name may be one of its parent's
        return not any(event.thread for event in run.trace.of(Threw))
    return crash.name == "SyntaxError" or crash.message.startswith("Cannot find ")


def _by_queues(trace: Trace, first: Line, wait: Wait, waiting: Queued) -> Misconception | None:
    own = queuing_of(trace, wait.rival)
    queued_earlier = own is not None and wait.chain[-1] < own
    match wait.ahead, waiting.queue:
        case Queue.TICK, Queue.MICROTASK:
            return Misconception.PROMISE_BEFORE_TICK
        case Queue.MICROTASK, Queue.TICK:
            return Misconception.TICK_ALWAYS_FIRST
        case drained, other if drained in DRAINED and other not in DRAINED:
            if other is first.callback:
                return Misconception.DRAIN_PER_PHASE
            cause = trace[start_of(trace, own)] if own else None
            by_tick = drained is Queue.TICK or (isinstance(cause, Started) and cause.queue is Queue.TICK)
            return Misconception.TICK_NEXT_TURN if by_tick else Misconception.ONE_QUEUE
        case Queue.TIMER, Queue.TIMER if queued_earlier:
            return Misconception.TIMERS_FIFO
        case (Queue.TIMER, Queue.IMMEDIATE) | (Queue.IMMEDIATE, Queue.TIMER) if (waiting.delay_ms or 0) <= 1:
            return Misconception.IMMEDIATE_FIXED_ORDER
        case Queue.IO, Queue.IO if queued_earlier:
            return Misconception.IO_IN_ORDER
    return None


def _began_in(trace: Trace, wait: Wait, task: int | None) -> bool:
    """Did this task queue the later line, or what leads to it?"""
    return any(trace[index].cause == task for index in wait.chain)


def _mentions(stack: tuple[Frame, ...], sources: Mapping[str, str], text: str) -> bool:
    return any(text in _line(frame, sources) for frame in stack)


def _starts_async(first: tuple[Frame, ...], expected: tuple[Frame, ...], sources: Mapping[str, str]) -> bool:
    """Is the first line printed inside an async function or an executor that the other is outside of?"""
    inner = [
        index
        for index, frame in enumerate(first[:-1])
        if frame.function not in {each.function for each in expected} - {""}
    ]
    declared = {name for text in sources.values() for name in _ASYNC.findall(text)}
    callers = tuple(first[index + 1] for index in inner)
    is_async = any(first[index].function in declared for index in inner)
    return is_async or _mentions(callers, sources, "new Promise") or _mentions(callers, sources, "(async")


def _line(frame: Frame, sources: Mapping[str, str]) -> str:
    return "".join(sources.get(frame.file, "").split("\n")[frame.line - 1 : frame.line])
