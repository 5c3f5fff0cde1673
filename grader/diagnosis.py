"""Names the misconception that would lead someone to expect one line before another."""

import re
from collections.abc import Mapping

from grader.causes import Wait, queuing_of, start_of, wait_of
from grader.misconceptions import Misconception
from simulator.spans import jobs
from simulator.trace import Frame, Line, Queue, Queued, Started, Trace

_ASYNC = re.compile(r"(?:async\s+(?:function\s+)?|\b(?=\w+\s*=\s*async\b))(\w+)")
_DRAINED = (Queue.TICK, Queue.MICROTASK)
_NOTICEABLE_WAIT = 1_000_000


def diagnose(trace: Trace, first: Line, expected: Line, sources: Mapping[str, str]) -> Misconception | None:
    """`first` is printed where `expected` was expected. None if no one belief accounts for that."""
    wait = wait_of(trace, first, expected)
    here = trace[first.event].stack
    if _mentions(here[1:], sources, ".emit("):
        return Misconception.EMIT_IS_ASYNC
    if wait.same_task:
        return Misconception.ASYNC_STARTS_LATER if _starts_async(here, trace[expected.event].stack, sources) else None
    waiting, running = wait.waiting, trace[first.event].cause
    if wait.queued and wait.queued.api == "await" and first.queue not in _DRAINED and _began_in(trace, wait, running):
        return Misconception.AWAIT_BLOCKS
    if first.queue is Queue.SCRIPT:
        return Misconception.TIMER_INTERRUPTS if waiting and waiting.queue is Queue.TIMER else None
    return _by_queues(trace, first, wait, waiting) if waiting else None


def _by_queues(trace: Trace, first: Line, wait: Wait, waiting: Queued) -> Misconception | None:
    own = queuing_of(trace, start_of(trace, first.event))
    queued_earlier = own is not None and wait.chain[-1] < own
    match first.queue, waiting.queue:
        case Queue.TICK, Queue.MICROTASK:
            return Misconception.PROMISE_BEFORE_TICK
        case Queue.MICROTASK, Queue.TICK:
            return Misconception.TICK_ALWAYS_FIRST
        case drained, other if drained in _DRAINED and other not in _DRAINED:
            if other is first.callback:
                return Misconception.DRAIN_PER_PHASE
            cause = trace[start_of(trace, own)] if own else None
            by_tick = drained is Queue.TICK or (isinstance(cause, Started) and cause.queue is Queue.TICK)
            return Misconception.TICK_NEXT_TURN if by_tick else Misconception.ONE_QUEUE
        case Queue.TIMER, Queue.TIMER if queued_earlier:
            return Misconception.TIMERS_FIFO
        case (Queue.TIMER, Queue.IMMEDIATE) | (Queue.IMMEDIATE, Queue.TIMER):
            return Misconception.IMMEDIATE_FIXED_ORDER
        case _, Queue.IO if _waits_for_a_thread(trace, waiting.task):
            return Misconception.POOL_UNBOUNDED
        case Queue.IO, Queue.IO if queued_earlier:
            return Misconception.IO_IN_ORDER
    return None


def _began_in(trace: Trace, wait: Wait, task: int | None) -> bool:
    """Did this task queue the later line, or what leads to it?"""
    return any(trace[index].cause == task for index in wait.chain)


def _waits_for_a_thread(trace: Trace, task: int) -> bool:
    own = (job for job in jobs(trace) if job.queued.task == task)
    return any(job.started and job.started.time - job.queued.time > _NOTICEABLE_WAIT for job in own)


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
