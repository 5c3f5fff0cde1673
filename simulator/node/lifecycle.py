"""A thread's life from its script to its exit code, and the ways in which a run ends early."""

from typing import NoReturn

from simulator import costs, limits
from simulator.isolate import Isolate
from simulator.limits import LimitReached
from simulator.ops import op
from simulator.program import ROOT
from simulator.recorder import place
from simulator.results import Crash, StopReason
from simulator.trace import Exited, Phase, Queue, Threw


class ThreadExit(Exception):
    """Unwinds an isolate's thread. The guest is left parked, so no `finally` of the program runs."""

    def __init__(self, code: int) -> None:
        self.code = code


def live_as_main_thread(isolate: Isolate) -> None:
    process = isolate.process
    try:
        run_script(isolate, "main", f"{ROOT}/{process.program.entry}")
        isolate.thread.spend(costs.LOOP_START)
        run_until_exit(isolate)
    except ThreadExit as end:
        isolate.thread.mark()
        isolate.finish()
        process.exit(end.code % 256)
        isolate.record(Exited, end.code % 256)
        isolate.ended = True


def run_script(isolate: Isolate, *command: object) -> None:
    isolate.begin(isolate.queue(Queue.SCRIPT, "script"))
    is_module = isolate.command(*command)
    isolate.finish()
    # Node runs the body of an ES module from a microtask, so that queue empties before any tick runs.
    if is_module:
        isolate.run_microtasks()
    isolate.drain()


def run_until_exit(isolate: Isolate) -> NoReturn:
    loop = isolate.loop
    while True:
        loop.run()
        loop.phase = Phase.EXIT
        if isolate.perform(isolate.queue(Queue.PROCESS, "beforeExit"), "beforeExit"):
            isolate.drain()
        if not loop.alive:
            break
    isolate.perform(isolate.queue(Queue.PROCESS, "exit"), "exit")
    isolate.run_microtasks()  # but no ticks
    raise ThreadExit(isolate.command("exitCode"))


@op("exit")
def exit_now(isolate: Isolate, code: int) -> NoReturn:
    raise ThreadExit(code)


@op("threw")
def threw(isolate: Isolate, name: str, message: str, fatal: bool, stack: str) -> None:
    isolate.record(Threw, name, message, fatal, stack=stack)
    if fatal and not isolate.id:
        isolate.process.crash = Crash(name, message, place(stack))


@op("unsupported")
def unsupported(isolate: Isolate, name: str, stack: str) -> NoReturn:
    raise LimitReached(StopReason.UNSUPPORTED, f"Looplab does not simulate {name}.", place(stack))


@op("out-of-memory")
def out_of_memory(isolate: Isolate, stack: str) -> NoReturn:
    raise limits.out_of_memory(place(stack))


@op("broken")
def broken(isolate: Isolate, error: str) -> NoReturn:
    raise limits.broken(error)
