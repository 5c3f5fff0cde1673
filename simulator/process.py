"""One run of a program: its threads, its output, and how it ended."""

import gc
from contextlib import suppress
from functools import partial
from importlib import import_module
from itertools import count
from pkgutil import iter_modules

from simulator import limits, node, runaway
from simulator.clients import Clients
from simulator.horizon import Horizon
from simulator.isolate import Isolate
from simulator.kernel.clock import MS, NEVER, Clock
from simulator.kernel.conflicts import Conflicts
from simulator.kernel.cores import Cores
from simulator.kernel.threads import Kernel
from simulator.limits import LimitReached
from simulator.node.lifecycle import live_as_main_thread
from simulator.os_process import OsProcess
from simulator.parts import HasParts
from simulator.program import ROOT, Program
from simulator.recorder import Record, Task, build_trace, describe, place
from simulator.results import Crash, Run, Stop, StopReason
from simulator.trace import Printed, Stopped

#: In a schedule, the key under which the seed of the random numbers is kept.
SEED = -1

for _module in iter_modules(node.__path__, "simulator.node."):
    import_module(_module.name)  # each registers its requests


class Process(HasParts):
    def __init__(self, program: Program, clock: Clock, seed: int = 0) -> None:
        super().__init__()
        self.program, self.clock, self.seed = program, clock, seed
        self.kernel = Kernel(clock)
        self.cores = Cores(self.kernel, program.cores)
        self.meter = limits.Meter(program.fuel)
        self.horizon = Horizon(self)
        self.ids = count(1)
        self.records: list[Record] = []
        self.crash: Crash | None = None
        self.first_random: int | None = None
        #: Set when the run took a shortcut that hides some of its races.
        self.approximate = False
        self.has_workers = False
        #: Those whose parents have yet to see them exit.
        self.running_workers = 0
        self._held = self._printed = self._lines = 0
        self._output: dict[str, list[tuple[Record, str]]] = {"stdout": [], "stderr": []}
        self._output_order = Conflicts(clock)
        self._exit_code: int | None = None
        self.isolates = [Isolate(OsProcess(self, 0, dict(program.env)), 0, clock.start, live_as_main_thread)]
        if program.requests:
            self.part(Clients)

    def run(self, linger: bool = False) -> Run:
        """With `linger`, go on for a while after the exit, to log the races with what came too late."""
        kernel, stop = self.kernel, None
        # A run keeps nearly all that it makes, so looking for garbage meanwhile is wasted: half of a long run's time.
        collecting = gc.isenabled()
        gc.disable()
        try:
            try:
                while self._exit_code is None:
                    if kernel.next_time == NEVER:
                        raise runaway.standstill(self)
                    kernel.step()
            except LimitReached as limit:
                stop = limit.stop
                self._finish_jobs()
            run = self._result(stop)
            if linger and not stop:
                self._linger()
            return run
        finally:
            if collecting:
                gc.enable()
            for isolate in self.isolates:
                isolate.thread.abandon()
                isolate.retire()
            # A search keeps what its runs still hold, so it can afford only one or two that hold much.
            self.meter.fuel += max(0, self._held - limits.MEMORY // 8) * limits.PER_KEPT_BYTE

    def exit(self, code: int) -> None:
        self._order_output(self.isolates[0], "")
        self._exit_code = code

    def print(self, isolate: Isolate, stream: str, text: str, stack: str, origin: Task | None = None) -> None:
        self._order_output(isolate, stack)
        room = limits.OUTPUT - self._printed
        self._printed += len(text)
        self._lines += text.count("\n")
        if self._lines > limits.LINES:
            room = min(room, len(text.rsplit("\n", self._lines - limits.LINES)[0]))
        kept = (
            text[:room].encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            if not text.isascii()
            else text[:room]
        )
        self._output[stream].append((isolate.record(Printed, stream, kept, origin, stack=stack), kept))
        if len(text) > room:
            most = f"{limits.LINES:,} lines" if self._lines > limits.LINES else f"{limits.OUTPUT >> 20} MB"
            message = f"The program printed more than the {most} of output that the simulator allows."
            raise LimitReached(StopReason.OUTPUT, message, place(stack))

    def _order_output(self, isolate: Isolate, stack: str) -> None:
        """A worker or a forked process that writes to a descriptor races the main thread's output and its exit."""
        if isolate.id:
            self._output_order.write(isolate.thread.mark(), describe("direct write", stack, isolate.id))
        elif self.has_workers:
            self._output_order.read(isolate.thread.mark(), "the main thread's next output", isolate)

    def hold(self, size: int) -> None:
        """Count bytes that we keep on the program's behalf, such as files and messages; negative to free them."""
        self._held += size
        if size > 0 and self.memory_used > limits.MEMORY:
            raise limits.out_of_memory()

    @property
    def memory_used(self) -> int:
        return self._held + sum(isolate.memory_grown for isolate in self.isolates)

    def use_randomness(self, isolate: Isolate) -> int:
        if self.first_random is None:
            self.first_random = isolate.thread.time
        return self.seed << 12 | isolate.id

    def time_of_line(self, index: int) -> int | None:
        """When a line of stdout was finished, if it was."""
        for record, text in self._output["stdout"]:
            if (index := index - text.count("\n")) < 0:
                return int(record[0])
        return None

    def _result(self, stop: Stop | None) -> Run:
        start, main = self.clock.start.value, self.isolates[0]
        end = main.thread.time
        if stop:
            end = max(self.clock.now, *(isolate.thread.time for isolate in self.isolates))
            if stop.reason is StopReason.HORIZON:  # the loop may have woken since, for a timer that was cleared
                end = max(record[0] for record in self.records)
            at = f"at {ROOT}/{stop.place.file}:{stop.place.line}:1" if stop.place else ""
            fields = (stop.reason.value, stop.message)
            self.records.append([end, Stopped, 0, main.loop.turn, main.loop.phase, main.task, at, fields])
        stdout, stderr = ("".join(text for _, text in self._output[stream]) for stream in ("stdout", "stderr"))
        schedule = self.clock.schedule + (((SEED, self.seed),) if self.seed else ())
        trace = partial(build_trace, self.records.copy(), start, end)
        return Run(stdout, stderr, self._exit_code, stop, self.crash, end - start, schedule, trace)

    def _finish_jobs(self) -> None:
        """The main thread was stopped ahead of the pool, whose jobs would have gone on until then."""
        self.isolates[0].thread.abandon()  # if a job reached the limit, it could still go on
        with suppress(LimitReached):
            while len(self.isolates) == 1 and self.kernel.next_time <= min(self.isolates[0].thread.time, NEVER - 1):
                self.kernel.step()

    def _linger(self) -> None:
        # Under a busy machine's bounds, the main thread may be six times slower than the others.
        horizon = self.clock.now * 6 + 200 * MS
        self.meter.limit = min(self.meter.limit, self.meter.fuel * 2 + limits.FUEL // 20)
        try:
            while self.kernel.next_time <= horizon:
                self.kernel.step()
        except LimitReached:
            self.approximate = True
