"""max_loop_block_ms: how long one phase of the loop keeps everything else waiting."""

from collections import Counter
from dataclasses import dataclass, field

from pydantic import Field

from grader.causes import DRAINED
from grader.checks.base import Evidence, failure
from grader.checks.limits import Limit
from grader.explain import SOURCES, work_name
from grader.misconceptions import Misconception
from grader.outcomes import MS
from grader.verdict import Feedback
from simulator.results import Run
from simulator.trace import Blocked, Exited, Finished, Phase, Queue, Started, Worked

#: What putting the work in that queue suggests.
_BELIEFS = {Queue.TICK: Misconception.TICK_NEXT_TURN, Queue.MICROTASK: Misconception.ASYNC_IS_PARALLEL}


@dataclass
class _Stretch:
    """The tasks that one thread runs in one phase of one turn, during which nothing else can get in."""

    tasks: list[Started] = field(default_factory=list)
    work: list[Worked | Blocked] = field(default_factory=list)
    #: For each callback, with the ticks and microtasks that follow it: the time that goes to each queue.
    callbacks: list[Counter[Queue]] = field(default_factory=list)

    @property
    def busy(self) -> int:
        return sum(each.total() for each in self.callbacks)


class LoopBlock(Limit):
    max_loop_block_ms: float = Field(ge=0, description="How long one phase of the loop may keep its thread busy.")

    @property
    def limit(self) -> float:
        return self.max_loop_block_ms

    @property
    def usual_sentence(self) -> str:
        return f"The event loop is never blocked for more than {self.limit:g} ms{self.scope}."

    def observe(self, run: Run) -> float:
        return max((each.busy for each in self._stretches(run)), default=0) / MS

    def excess(self, run: Run, evidence: Evidence) -> Feedback:
        stretch = next(each for each in self._stretches(run) if each.busy > self.limit * MS)
        first, quote = stretch.tasks[0], evidence.quote
        origin = SOURCES[first.queue] + quote.place(first.stack)
        message = f"The loop is blocked for {stretch.busy / MS:,.0f} ms, starting with {origin}."
        why, tag = [], None
        if heaviest := _heaviest(stretch):
            what = work_name(heaviest.api) if isinstance(heaviest, Worked) else "Atomics.wait"
            why.append(f"The longest step is {what}{quote.place(heaviest.stack)}.")
        longest = max(stretch.callbacks, key=Counter.total)
        is_too_long = longest.total() > self.limit * MS
        if is_too_long and (queue := longest.most_common(1)[0][0]) in _BELIEFS:
            why.append("Ticks and microtasks run before the loop goes on, so they let no timer or I/O in.")
            tag = _BELIEFS[queue]
        if not is_too_long or longest.total() * 2 < stretch.busy:
            why.append(f"{len(stretch.callbacks)} callbacks were all ready at once, so one phase ran them all.")
        return failure(run, heaviest or first, message, *why, tag=tag)

    def _stretches(self, run: Run) -> list[_Stretch]:
        stretches: dict[tuple[int, int, Phase], _Stretch] = {}
        running: dict[int, tuple[_Stretch, int]] = {}

        def finish(thread: int, time: int) -> None:
            stretch, start = running.pop(thread)
            stretch.callbacks[-1][stretch.tasks[-1].queue] += (time - start) * self.overlaps(start, time)

        for event in run.trace:
            if (self.thread == "worker") != bool(event.thread):
                continue
            if isinstance(event, Started | Finished | Exited) and event.thread in running:
                finish(event.thread, event.time)
            if isinstance(event, Started):
                stretch = stretches.setdefault((event.thread, event.turn, event.phase), _Stretch())
                stretch.tasks.append(event)
                if event.queue not in DRAINED or not stretch.callbacks:
                    stretch.callbacks.append(Counter())
                running[event.thread] = stretch, event.time
            elif isinstance(event, Worked | Blocked) and event.thread in running:
                running[event.thread][0].work.append(event)
        for thread in list(running):
            finish(thread, run.duration)
        return [each for each in stretches.values() if self.of == "*" or any(map(self._is_counted, each.work))]

    def _is_counted(self, step: Worked | Blocked) -> bool:
        return self.covers(step, step.api if isinstance(step, Worked) else "Atomics.wait")


def _heaviest(stretch: _Stretch) -> Worked | Blocked | None:
    """None if the steps that have a name are a trifle beside the plain JavaScript."""
    busy = stretch.busy

    def cost(step: Worked | Blocked) -> int:
        return step.cost if isinstance(step, Worked) else busy

    return max(stretch.work, key=cost) if sum(map(cost, stretch.work)) * 10 > busy else None
