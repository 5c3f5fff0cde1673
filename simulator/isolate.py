"""One JavaScript thread: a sandbox, a loop, and the conversation between them."""

from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from simulator import costs, limits, runaway
from simulator.engine.image import image
from simulator.engine.sandbox import Garbled, Sandbox, State
from simulator.kernel.clock import Cost, Moment
from simulator.kernel.cores import HEAVY
from simulator.kernel.threads import Thread
from simulator.loop import Loop
from simulator.ops import OPS, REFUSALS, checked, refused
from simulator.os_process import OsProcess
from simulator.parts import HasParts
from simulator.recorder import Record, Task
from simulator.results import StopReason
from simulator.trace import Event, Exited, Finished, Phase, Queue, Queued, Started, Worked

if TYPE_CHECKING:
    from simulator.node.shared_memory import Sharing

_FUEL_PER_MICROSECOND = costs.FUEL_PER_NS * 1000
_UNNAMED_JOB = ("promise", "")


class Isolate(HasParts):
    def __init__(self, home: OsProcess, number: int, start: Moment, life: Callable[["Isolate"], None]) -> None:
        super().__init__()
        process = home.run
        self.process, self.home, self.id, self.clock = process, home, number, process.clock
        self.thread = Thread(process.kernel, number, start, lambda: life(self))
        self.loop = Loop(self)
        self.task: Task | None = None
        self.ticks: deque[Task] = deque()
        #: Mirrors the engine's queue of promise jobs.
        self.microtasks: deque[Task] = deque()
        #: The `api` and `stack` of the next one to be queued.
        self.coming_job = _UNNAMED_JOB
        self.has_rejections = False
        #: While set, the guest is skipping time by itself, and its fuel does not count as time.
        self.spinning = False
        #: How many lazy bundles the guest is in the middle of loading. That fuel does not count as time either.
        self.loading = 0
        #: Why it will not move until another thread acts, if that is so.
        self.stuck: runaway.Stuck | None = None
        self.usage = runaway.Usage()
        self.sharing: Sharing | None = None
        self.ended = False
        #: What must not outlive it: its workers, its sockets.
        self.at_end: list[Callable[[], None]] = []
        self._sandbox: Sandbox | None = None
        self._records: list[Record] = process.records

    @property
    def sandbox(self) -> Sandbox:
        if not self._sandbox:
            self._sandbox = image().acquire()
            self._sandbox.resume()
        return self._sandbox

    @property
    def memory_grown(self) -> int:
        return self._sandbox.grown if self._sandbox else 0

    def end(self, code: int) -> None:
        """A worker or a forked process is over."""
        self.finish()
        self.record(Exited, code)
        self.ended = True
        for let_go in self.at_end:
            let_go()
        if self.sharing:
            self.sharing.leave()
        self.retire()

    def retire(self) -> None:
        """Stop the guest wherever it is, and give its sandbox back."""
        if box := self._sandbox:
            self._sandbox = None
            if grown := box.grown:  # it cannot be used again
                self.process.meter.fuel += limits.PER_NEW_SANDBOX + grown * limits.PER_GROWN_BYTE
            image().release(box)

    def forget_after(self, time: int) -> None:
        """The thread was stopped at a time that it had run ahead of."""
        self._records[:] = [record for record in self._records if record[2] != self.id or record[0] <= time]

    @property
    def last_stack(self) -> str:
        """The latest place in the program that this thread is known to have been at."""
        for _, kind, thread, _, _, _, stack, fields in reversed(self._records):
            if thread == self.id and (stack := fields[0].stack if kind in (Queued, Started) else stack):
                return str(stack)
        return ""

    def record(self, kind: type[Event], *fields: object, stack: str = "") -> Record:
        thread, loop = self.thread, self.loop
        record = [thread.now.value + thread.spent[0], kind, self.id, loop.turn, loop.phase, self.task, stack, fields]
        self._records.append(record)
        thread.estimates.append(record)
        return record

    def record_from_outside(
        self, kind: type[Event], *fields: object, cause: Task | None = None, stack: str = "", phase: Phase | None = None
    ) -> None:
        """Something that another thread did for this one, just now."""
        loop = self.loop
        phase = phase or (Phase.POLL if loop.poll.dozing_since else loop.phase)
        self._records.append([self.clock.now, kind, self.id, loop.turn, phase, cause, stack, fields])

    def queue(self, queue: Queue, api: str, stack: str = "", handle: int = 0, delay_ms: int | None = None) -> Task:
        task = Task(next(self.process.ids), queue, api, stack, handle, delay_ms, self.id)
        self.record(Queued, task)
        return task

    # Running callbacks

    def run(self, task: Task, *arguments: object) -> bool:
        """Call a task's callback. False if it threw, in which case Node does not drain the queues."""
        return self.perform(task, "run", task.handle, *arguments)

    def call_back(self, task: Task, *arguments: object) -> None:
        """Run a callback from the loop, and then the queues."""
        if self.run(task, *arguments):
            self.drain()

    def perform(self, task: Task, *command: object) -> bool:
        self.begin(task)
        threw = self.command(*command)
        self.finish()
        return not threw

    def begin(self, task: Task) -> None:
        self.usage.begin(task, self.process.meter.fuel)
        self.record(Started, task)
        self.task = task
        if task.queue is not Queue.MICROTASK:
            self.thread.spend(costs.CALLBACK)
            self.loop.poll.alarmed = None
            for monitor in self.loop.monitors:
                monitor.before_callback()

    def finish(self) -> None:
        if task := self.task:
            self.task = None
            self.record(Finished, task)

    def drain(self) -> None:
        """What Node does after every callback: all ticks, then all microtasks, until neither is left."""
        while self.ticks or self.microtasks or self.has_rejections:
            while self.ticks:
                if not self.run(self.ticks.popleft()):
                    return
            self.run_microtasks()
            if self.has_rejections and not self.ticks:
                self.has_rejections = False
                self.perform(self.queue(Queue.TICK, "unhandledRejection"), "rejections")

    def run_microtasks(self) -> None:
        if self.microtasks:
            self.command("microtasks")
            self.finish()

    def work(self, api: str, cost: Cost, parameters: str = "", stack: str = "") -> None:
        """Keep this thread busy."""
        thread = self.thread
        self.record(Worked, api, parameters, cost.typical, stack=stack)
        if cost.typical < HEAVY:
            thread.spend(cost)
            return
        end = self.process.cores.run(self.id, (thread.mark(),), cost, thread.wake)
        try:
            thread.sleep(end)
        except BaseException:  # terminated
            self.process.cores.drop(end)
            raise
        thread.move_to(end)

    # Talking to the guest

    def command(self, *command: object) -> Any:
        """Give the guest a command, and answer its requests until it says that it is done."""
        try:
            return self._converse(command)
        except limits.Overdrawn:
            raise runaway.out_of_fuel(self) from None
        except Garbled as error:
            raise limits.broken(str(error)) from None

    def _converse(self, command: tuple[object, ...]) -> Any:
        box, meter, reply = self.sandbox, self.process.meter, command
        name = None  # of the last request; its slice may have ended before the guest parked for the reply
        while True:
            if box.state == State.WAITING:
                self._reply(reply)
                name = None
            before = box.fuel
            if sharing := self.sharing:
                sharing.before_running()
            try:
                records = box.resume()
            except RecursionError:
                raise limits.LimitReached(StopReason.MEMORY, "The program nested too deeply for the engine.") from None
            used = box.fuel - before
            meter.fuel += used + limits.PER_PARK
            if used >= _FUEL_PER_MICROSECOND and not (self.spinning or self.loading):
                self.thread.spend(costs.script(used // _FUEL_PER_MICROSECOND))
            if sharing:
                sharing.after_running()
            for record in records:
                if record.__class__ is int:
                    meter.fuel += limits.PER_JOB_RECORD
                    self._promise_job(record)
                else:
                    meter.fuel += limits.PER_RECORD
                    name, *arguments = checked(record)
                    try:
                        reply = OPS[name](self, *arguments)
                    except REFUSALS:
                        raise refused(name) from None
            if meter.fuel > meter.limit:
                raise runaway.out_of_fuel(self)
            if meter.fuel > meter.next_check:
                meter.check_backstops()
            if box.state != State.WAITING:
                self._between_slices()
            elif name == "done":
                self.spinning, self.loading = False, 0
                return reply

    def read(self, address: int, size: int) -> bytes:
        """Copy bytes out of the guest."""
        view = self.sandbox.view(address, size)
        self.process.meter.charge_copy(size)
        return bytes(view)

    def _reply(self, value: object) -> None:
        try:
            self.sandbox.reply(value)
        except OverflowError:
            raise limits.out_of_memory() from None

    def _promise_job(self, begins: int) -> None:
        if begins:
            if not self.microtasks:
                raise Garbled("it began a promise job that was never queued")
            self.finish()
            self.begin(self.microtasks.popleft())
        else:
            self.microtasks.append(self.queue(Queue.MICROTASK, *self.coming_job))
            self.coming_job = _UNNAMED_JOB

    def _between_slices(self) -> None:
        process = self.process
        if self.sandbox.state == State.OVERFLOWING:
            raise limits.LimitReached(StopReason.OUTPUT, "The program handed Node a text that is too long to simulate.")
        if process.memory_used > limits.MEMORY:
            raise limits.out_of_memory(runaway.locate(self))
        if process.has_workers and not (self.sharing and self.sharing.inside_atomics):
            # Only as far as is certain: a schedule may have this computation end sooner than is typical.
            self.thread.catch_up(self.thread.now.value + self.thread.spent.least_busy)
