"""Says from a trace why one line is printed before another, without quoting the earlier one."""

from grader.quoting import Quoter
from simulator.trace import Line, Queue, Queued, Started, Trace

#: What runs from each queue, as it reads in "printed by ...".
SOURCES = {
    Queue.SCRIPT: "the main script",
    Queue.TICK: "a nextTick callback",
    Queue.MICROTASK: "a microtask",
    Queue.TIMER: "a timer",
    Queue.IMMEDIATE: "an immediate",
    Queue.IO: "an I/O callback",
    Queue.MESSAGE: "a message handler",
    Queue.CLOSE: "a close callback",
    Queue.PROCESS: "a beforeExit or exit listener",
}

_DRAIN = "After the main script, and after every single callback, Node runs all ticks and microtasks before it goes on."
_FIRST_IN = "That queue is first in, first out."
_POLL = "I/O callbacks run in the poll phase once their work is done, which can take several turns of the loop."

#: The rule that decides, by (the queue that goes first, the queue that waits). None stands for any queue.
_RULES: dict[tuple[Queue | None, Queue | None], str] = {
    (Queue.TICK, Queue.TICK): _FIRST_IN,
    (Queue.TICK, Queue.MICROTASK): "Node empties the nextTick queue before it turns to the microtask queue.",
    (Queue.TICK, None): _DRAIN,
    (Queue.MICROTASK, Queue.MICROTASK): f"{_FIRST_IN} Each `then` or `await` joins it only when its promise settles.",
    (Queue.MICROTASK, Queue.TICK): (
        "Once Node is running microtasks, it empties that queue before it looks at ticks again. "
        "The top level of an ES module counts as a microtask."
    ),
    (Queue.MICROTASK, None): _DRAIN,
    (Queue.TIMER, Queue.TIMER): (
        "Timers fire when they are due, counting from when each was set. Those of one duration keep their order."
    ),
    (Queue.TIMER, Queue.IMMEDIATE): "Timers that are already due all run before the loop reaches its next check phase.",
    (Queue.IMMEDIATE, Queue.IMMEDIATE): _FIRST_IN,
    (Queue.IMMEDIATE, Queue.TIMER): (
        "A timer must be due, and then waits for the timers phase. From here the loop reaches the check phase first."
    ),
    (Queue.IO, Queue.IO): "I/O calls finish in the order their work ends, and some take more trips to the pool.",
    (Queue.IO, Queue.IMMEDIATE): "The poll phase, which runs I/O callbacks, comes before the check phase.",
    (None, Queue.IO): _POLL,
    (None, Queue.TIMER): "A timer runs only once its delay has passed and the loop is in its timers phase.",
    (None, None): "Each turn of the loop runs I/O callbacks, immediates, close callbacks and timers, in that order.",
}


def why_later(trace: Trace, first: Line, later: Line, quote: Quoter) -> tuple[str, ...]:
    """Why `later` cannot be printed while `first` is still to come."""
    running, printer = _start_of(trace, first.event), _start_of(trace, later.event)
    subject = quote.line(later.text)
    if running == printer:
        return (f"{subject} is printed by {SOURCES[later.queue]}, which prints something else before it.",)

    origin = f"{subject} is printed by {SOURCES[later.queue]}"
    queued = _queuing_of(trace, printer)
    if queued is not None:
        origin += quote.place(trace[queued].stack)
    if first.queue is Queue.SCRIPT:
        return f"{origin}.", "The main script has more to print, and it runs to its end before any callback does."

    # Follow the causes of the later line back to the one that was waiting when the first line's task began.
    waiting, own_queuing = queued, _queuing_of(trace, running)
    while waiting is not None and waiting > running:
        waiting = _queuing_of(trace, _start_of(trace, waiting))
        if waiting == own_queuing:
            waiting = None
    rival = SOURCES[first.queue]
    blocked = trace[waiting] if waiting is not None else None
    if not isinstance(blocked, Queued):
        return f"{origin}, which is not ready to run yet.", f"Before that, {rival} has something to print."
    if waiting != queued:
        origin += f", which is queued only after {SOURCES[blocked.queue]}{quote.place(blocked.stack)} has run"
    keys = (first.queue, blocked.queue), (first.queue, None), (None, blocked.queue), (None, None)
    rule = next(_RULES[key] for key in keys if key in _RULES)
    ahead = "another one is ahead of it" if first.queue is blocked.queue else f"{rival} goes first"
    return f"{origin}. That is still waiting here, and {ahead}.", rule


def _start_of(trace: Trace, event: int) -> int:
    """The index at which the task that caused this event began, or 0 if no task did."""
    cause = trace[event].cause
    earlier = ((index, trace[index]) for index in range(event, -1, -1))
    return next((index for index, each in earlier if isinstance(each, Started) and each.task == cause), 0)


def _queuing_of(trace: Trace, start: int) -> int | None:
    """The index at which the task that begins at `start` was last queued."""
    started = trace[start]
    if not isinstance(started, Started):
        return None
    earlier = ((index, trace[index]) for index in range(start, -1, -1))
    return next((index for index, each in earlier if isinstance(each, Queued) and each.task == started.task), None)
