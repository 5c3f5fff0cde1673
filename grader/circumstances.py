"""Finds what decides the order of two tasks, where the queues that they wait in do not tell."""

from enum import Enum, auto

from grader.causes import Wait, queuing_of
from grader.outcomes import MS
from grader.pool_calls import runs_at
from simulator.kernel.logging_clock import BUSY_LATENESS
from simulator.spans import Job, jobs
from simulator.trace import Finished, Queue, Queued, Started, Trace


class Circumstance(Enum):
    LATE_LOOP = auto()  # the timer that goes first was due later
    SLEEPING_IMMEDIATE = auto()  # the immediate that waits is unref'd
    WOKEN_IMMEDIATE = auto()  # the one that goes first is
    POOL_QUEUE = auto()  # the call that waits has no thread yet
    PAST_THE_POOL = auto()  # the I/O that goes first needs no thread, and none is free


def circumstance_of(trace: Trace, wait: Wait) -> Circumstance | None:
    if not (waiting := wait.waiting) or (index := queuing_of(trace, wait.rival)) is None:
        return None
    rival = trace[index]
    assert isinstance(rival, Queued)
    match rival.queue, waiting.queue:
        case Queue.TICK | Queue.MICROTASK, _:
            return None
        case Queue.TIMER, Queue.TIMER if _due(rival) > _due(waiting) + MS:
            return Circumstance.LATE_LOOP
        case _, Queue.IMMEDIATE if rival.queue is not Queue.IMMEDIATE and _is_slept_through(trace, wait.chain[-1]):
            return Circumstance.SLEEPING_IMMEDIATE
        case Queue.IMMEDIATE, Queue.TIMER if _is_slept_through(trace, index):
            return Circumstance.WOKEN_IMMEDIATE
        case _, Queue.IO:
            return _of_the_pool(jobs(trace), rival, waiting, trace[wait.rival].time)
    return None


def _due(timer: Queued) -> int:
    return timer.time + (timer.delay_ms or 0) * MS


def _is_slept_through(trace: Trace, index: int) -> bool:
    """Does the loop sleep while the immediate queued here waits? It does only for one that is unref'd."""
    immediate, idle_since = trace[index], None
    assert isinstance(immediate, Queued)
    for event in trace[index:]:
        if event.thread != immediate.thread:
            continue
        if isinstance(event, Finished):
            idle_since = event.time
        elif isinstance(event, Started):
            if idle_since is not None and event.time - idle_since > BUSY_LATENESS:
                return True
            if event.task == immediate.task:
                break
    return False


def _of_the_pool(every: list[Job], rival: Queued, waiting: Queued, now: int) -> Circumstance | None:
    own = [job for job in every if job.queued.task == waiting.task]
    if any(job.started and job.started.time - job.queued.time > MS for job in own):
        return Circumstance.POOL_QUEUE
    if own and rival.queue is Queue.IO and all(job.queued.task != rival.task for job in every):
        running = [job.started for job in every if job.started and runs_at(job, now)]
        if running and len(running) >= running[0].pool_size:
            return Circumstance.PAST_THE_POOL
    return None
