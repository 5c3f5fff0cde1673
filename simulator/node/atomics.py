"""Atomics.wait, waitAsync and notify. The guest has already compared the value, and no thread has run since."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from simulator import costs
from simulator.isolate import Isolate
from simulator.kernel.clock import MS, Moment, Race
from simulator.kernel.conflicts import Conflicts
from simulator.node.thread_tasks import ThreadTasks
from simulator.ops import op
from simulator.poll import Arrival
from simulator.recorder import describe
from simulator.results import StopReason
from simulator.runaway import Stuck
from simulator.trace import Blocked, Queue, Resumed

if TYPE_CHECKING:
    from simulator.process import Process


@dataclass(eq=False)
class Waiter:
    isolate: Isolate
    stack: str
    deadline: Moment | None
    resume: Callable[[str, Moment], None]

    @property
    def timeout(self) -> str:
        return describe("timeout of the wait", self.stack, self.isolate.id)


class Waiters:
    def __init__(self, process: "Process") -> None:
        #: By buffer and byte offset: who waits there, longest first, and the order of changes to that.
        self.queues: defaultdict[tuple[int, int], tuple[list[Waiter], Conflicts]]
        self.queues = defaultdict(lambda: ([], Conflicts(process.clock)))


def _enqueue(
    isolate: Isolate, cell: tuple[int, int], timeout: float | None, stack: str, resume: Callable[[str, Moment], None]
) -> Moment | None:
    thread, (queue, order) = isolate.thread, isolate.process.part(Waiters).queues[cell]
    deadline = None
    if timeout is not None:
        due = thread.now.plus(int(max(0, timeout) * MS), late=costs.TIMER_LATENESS)
        deadline = isolate.clock.after("wait", (thread.now, due), thread.spent)
    waiter = Waiter(isolate, stack, deadline, resume)
    queue.append(waiter)
    order.write(thread.now, describe("wait", stack, isolate.id))

    def expire(at: Moment) -> None:
        if waiter in queue and not isolate.ended:
            queue.remove(waiter)
            order.write(at, waiter.timeout)
            resume("timed-out", at)

    if deadline:
        isolate.process.kernel.at(deadline.value, lambda: expire(deadline))
    return deadline


@op("atomics.wait")
def wait(isolate: Isolate, number: int, offset: int, index: int, value: str, timeout: float | None, stack: str) -> str:
    ended: list[tuple[str, Moment]] = []

    def resume(result: str, at: Moment) -> None:
        ended.append((result, at))
        isolate.thread.wake()

    cell = f"index {index} of shared buffer {number}"
    isolate.record(Blocked, cell, stack=stack)
    deadline = _enqueue(isolate, (number, offset), timeout, stack, resume)
    isolate.stuck = Stuck(StopReason.DEADLOCK, f"waits for a notify on {cell} (it saw {value} there)", stack)
    isolate.thread.sleep(deadline)
    isolate.stuck = None
    result, at = ended[0]
    if at is deadline:
        isolate.thread.move_to(at)
    else:
        isolate.thread.spend(costs.WAKE)
        isolate.thread.move_to(isolate.clock.after(isolate.id, (isolate.thread.now, at), isolate.thread.spent))
    isolate.record(Resumed, result, stack=stack)
    return result


@op("atomics.waitAsync")
def wait_async(isolate: Isolate, number: int, offset: int, timeout: float | None, handle: int, stack: str) -> None:
    """Its promise is resolved in the poll phase. It does not keep the loop alive, even with a timeout."""
    task, tasks = isolate.queue(Queue.MESSAGE, "Atomics.waitAsync", stack, handle), isolate.part(ThreadTasks)

    def resume(result: str, at: Moment) -> None:
        def deliver() -> None:
            isolate.run(task, result)
            isolate.run_microtasks()
            isolate.drain()

        tasks.push(Arrival(at, task, deliver))

    _enqueue(isolate, (number, offset), timeout, stack, resume)


@op("atomics.notify")
def notify(isolate: Isolate, number: int, offset: int, count: int, stack: str) -> int:
    now, what = isolate.thread.mark(), describe("notify", stack, isolate.id)
    queue, order = isolate.process.part(Waiters).queues[number, offset]
    queue[:] = [waiter for waiter in queue if not waiter.isolate.ended]
    woken, queue[:] = queue[:count], queue[count:]
    if woken:
        order.write(now, what)
    else:
        order.read(now, what, isolate)
    for waiter in woken:
        if waiter.deadline:
            isolate.clock.ordered(now, waiter.deadline, Race(what, waiter.timeout))
        waiter.resume("ok", now)
    return len(woken)
