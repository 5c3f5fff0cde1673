"""Follows a trace's causes backwards: what queued a task, and what was waiting while another ran."""

from dataclasses import dataclass

from simulator.trace import Line, Printed, Queue, Queued, Started, Trace

#: These are emptied after every callback.
DRAINED = (Queue.TICK, Queue.MICROTASK)


@dataclass(frozen=True)
class Wait:
    """How a later line stands at the moment that an earlier one is printed."""

    same_task: bool
    chain: tuple[int, ...]  # where its task was queued, where the task that did so was, and so on back to `waiting`
    queued: Queued | None  # its own task
    waiting: Queued | None  # the task that leads to it and was already waiting, if one was
    rival: int  # where the task begins that goes before `waiting`: the earlier line's, or the callback behind it
    ahead: Queue  # of that task


def wait_of(trace: Trace, first: Line, later: Line) -> Wait:
    running, printer = start_of(trace, first.event), start_of(trace, later.event)
    own, chain = queuing_of(trace, running), []
    link = queuing_of(trace, printer)
    while link is not None and link != own:
        chain.append(link)
        if link < running:
            break
        link = queuing_of(trace, start_of(trace, link))
    events = [event for index in chain if isinstance(event := trace[index], Queued)]
    # What the main script has queued is waiting too, though the script began before it.
    is_waiting = bool(chain) and (chain[-1] < running or (running <= 1 and chain[-1] < first.event))
    waiting = events[-1] if is_waiting else None
    callback = _outrunning_callback(trace, first, later, chain[-1]) if waiting and first.queue in DRAINED else None
    rival, ahead = (running, first.queue) if callback is None else (callback, first.callback)
    return Wait(running == printer, tuple(chain), events[0] if events else None, waiting, rival, ahead)


def _outrunning_callback(trace: Trace, first: Line, later: Line, queuing: int) -> int | None:
    """Where the callback begins that `first` is drained after, if that is what beats the task queued at `queuing`.

    So it is with an awaited timer, read or message. None if it is rather the drain that was overlooked.
    """
    waiting, thread = trace[queuing], trace[first.event].thread
    if not isinstance(waiting, Queued) or waiting.queue in DRAINED or first.callback is Queue.SCRIPT:
        return None
    has_printed = False
    for index in range(first.event - 1, 0, -1):
        event = trace[index]
        if event.thread != thread:
            continue
        has_printed |= isinstance(event, Printed)
        if isinstance(event, Started) and event.queue not in DRAINED:
            if index < queuing and waiting.thread == thread:  # the callback queued it
                return None
            if later.queue is first.queue:  # one drain for both callbacks would keep this order too
                return index
            starts = (each for each in trace[index:] if isinstance(each, Started) and each.task == waiting.task)
            start = next(starts, None)
            shares_phase = start and (start.turn, start.phase) == (event.turn, event.phase)
            return None if has_printed or shares_phase else index
    return None


def start_of(trace: Trace, event: int) -> int:
    """The index at which the task that caused this event began, or 0 if no task did."""
    cause = trace[event].cause
    earlier = ((index, trace[index]) for index in range(event, -1, -1))
    return next((index for index, each in earlier if isinstance(each, Started) and each.task == cause), 0)


def queuing_of(trace: Trace, start: int) -> int | None:
    """The index at which the task that begins at `start` was last queued."""
    started = trace[start]
    if not isinstance(started, Started):
        return None
    earlier = ((index, trace[index]) for index in range(start, -1, -1))
    return next((index for index, each in earlier if isinstance(each, Queued) and each.task == started.task), None)
