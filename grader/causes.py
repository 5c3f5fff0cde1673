"""Follows a trace's causes backwards: what queued a task, and what was waiting while another ran."""

from dataclasses import dataclass

from simulator.trace import Line, Queued, Started, Trace


@dataclass(frozen=True)
class Wait:
    """How a later line stands at the moment that an earlier one is printed."""

    same_task: bool
    chain: tuple[int, ...]  # where its task was queued, where the task that did so was, and so on back to `waiting`
    queued: Queued | None  # its own task
    waiting: Queued | None  # the task that leads to it and was already waiting, if one was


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
    return Wait(running == printer, tuple(chain), events[0] if events else None, events[-1] if is_waiting else None)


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
