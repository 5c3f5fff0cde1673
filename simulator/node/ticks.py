"""process.nextTick, and what the guest tells us of its promise jobs. `Isolate.drain` runs both."""

from simulator.isolate import Isolate
from simulator.ops import op
from simulator.trace import Queue


@op("tick")
def tick(isolate: Isolate, handle: int, api: str, stack: str) -> None:
    isolate.ticks.append(isolate.queue(Queue.TICK, api, stack, handle))


@op("job.is")
def name_running_job(isolate: Isolate, api: str, stack: str) -> None:
    if (task := isolate.task) and task.queue is Queue.MICROTASK:
        task.api, task.stack, task.hidden = api, stack, False
        isolate.usage.last = task


@op("job.next")
def name_coming_job(isolate: Isolate, api: str, stack: str) -> None:
    isolate.coming_job = api, stack


@op("job.ours")
def hide_running_job(isolate: Isolate) -> None:
    if (task := isolate.task) and task.queue is Queue.MICROTASK:
        task.hidden = True


@op("job.precedes")
def name_next_job(isolate: Isolate, stack: str) -> None:
    """The engine has no hook for `await`, so the guest queues a job of its own just ahead of each."""
    hide_running_job(isolate)
    if isolate.microtasks:
        isolate.microtasks[0].api, isolate.microtasks[0].stack = "await", stack


@op("rejections")
def note_rejections(isolate: Isolate, any_left: bool) -> None:
    isolate.has_rejections = any_left
