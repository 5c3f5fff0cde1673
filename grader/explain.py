"""Puts a trace in words: above all, why one line is printed before another, without quoting the earlier one."""

from grader.causes import wait_of
from grader.circumstances import Circumstance, circumstance_of
from grader.quoting import Quoter
from simulator.trace import Line, Queue, Trace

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
    (Queue.MESSAGE, Queue.MESSAGE): (
        "Messages keep their order only on one port. Those from different threads come as each is ready."
    ),
    (None, Queue.IO): _POLL,
    (None, Queue.TIMER): "A timer runs only once its delay has passed and the loop is in its timers phase.",
    (None, None): "Each turn of the loop runs I/O callbacks, immediates, close callbacks and timers, in that order.",
}

#: These decide in place of the queues' rule.
_EXCEPTIONS = {
    Circumstance.LATE_LOOP: (
        "A late loop does not sort its overdue timers by due time. Node keeps a list for each delay, "
        "and runs all the due timers of one list before it turns to the next."
    ),
    Circumstance.SLEEPING_IMMEDIATE: (
        "An immediate that is unref'd does not keep the loop awake. The loop sleeps in its poll phase, "
        "and the immediate waits until something else wakes it."
    ),
    Circumstance.WOKEN_IMMEDIATE: (
        "An immediate that is unref'd still runs whenever the loop turns. "
        "When a timer wakes the loop in its poll phase, the loop reaches the check phase first."
    ),
    Circumstance.POOL_QUEUE: (
        "The call has to wait for a pool thread. The pool has one queue, which a quick job cannot jump, "
        "and a call that takes several trips joins it again for each."
    ),
    Circumstance.PAST_THE_POOL: (
        "Sockets take no pool thread. The loop polls them itself, so a full pool does not hold them up."
    ),
}

_WORK = {"spin": "a loop that waits for the clock", "counting": "a loop", "adding": "a loop"}


def work_name(api: str) -> str:
    return _WORK.get(api, api)


def why_later(trace: Trace, first: Line, later: Line, quote: Quoter) -> tuple[str, ...]:
    """Why `later` cannot be printed while `first` is still to come."""
    wait = wait_of(trace, first, later)
    origin = f"{quote.line(later.text)} is printed by {SOURCES[later.queue]}"
    if wait.same_task:
        return (f"{origin}, which prints something else before it.",)
    if wait.queued:
        origin += quote.place(wait.queued.stack)
    if first.queue is Queue.SCRIPT:
        return f"{origin}.", "The main script has more to print, and it runs to its end before any callback does."

    rival, blocked = SOURCES[wait.ahead], wait.waiting
    if blocked is None:
        return f"{origin}, which is not ready to run yet.", f"Before that, {rival} has something to print."
    if blocked is not wait.queued:
        origin += f", which is queued only after {SOURCES[blocked.queue]}{quote.place(blocked.stack)} has run"
    keys = (wait.ahead, blocked.queue), (wait.ahead, None), (None, blocked.queue), (None, None)
    circumstance = circumstance_of(trace, wait)
    rule = _EXCEPTIONS[circumstance] if circumstance else next(_RULES[key] for key in keys if key in _RULES)
    ahead = "another one is ahead of it" if wait.ahead is blocked.queue else f"{rival} goes first"
    return f"{origin}. That is still waiting here, and {ahead}.", rule
