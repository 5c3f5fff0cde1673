"""Sites that are compared take short turns on the machine, whose speed can drift by half from one minute to the next.

A contestant is a generator, in a process of its own. It sets its site up, yields between turns, and returns its result.
"""

import os
import signal
import time
from collections.abc import Callable, Generator
from contextlib import ExitStack, suppress
from typing import Any, TypeVar

from benchmarks import usage
from benchmarks.measure import processes

T = TypeVar("T")
#: It yields whether it has work left.
Contestant = Generator[bool, None, T]

_LOOK_SECONDS = 0.2
_PATIENCE_SECONDS = 1_800

_contestant: Contestant[Any]


def compare(*contestants: Callable[[], Contestant[Any]]) -> list[Any]:
    with ExitStack() as stack:
        pools = [stack.enter_context(processes(1)) for _ in contestants]
        for pool, contestant in zip(pools, contestants, strict=True):
            pool.submit(_enter, contestant).result()
            stack.callback(pool.submit, _close)
        busy = pools
        while busy:
            busy = [pool for pool in busy if pool.submit(_resume).result()]
        return [pool.submit(_resume).result() for pool in pools]


def taking_turns(took: usage.Stopwatch, seconds: float, is_done: Callable[[], bool]) -> Contestant[None]:
    """Between turns, the workers, database and queue that this process has started are all frozen."""
    done = False
    try:
        _signal_site(signal.SIGSTOP)
        while not done:
            if took.seconds > _PATIENCE_SECONDS:
                raise TimeoutError("The workers never finished.")
            yield True
            with took:
                _signal_site(signal.SIGCONT)
                ends = time.monotonic() + seconds
                while not (done := is_done()) and time.monotonic() < ends:
                    time.sleep(_LOOK_SECONDS)
                _signal_site(signal.SIGSTOP)
        yield False
    finally:
        _signal_site(signal.SIGCONT)


def _signal_site(number: int) -> None:
    for pid in usage.family(os.getpid()):
        if pid != os.getpid():
            with suppress(ProcessLookupError):
                os.kill(pid, number)


def _enter(contestant: Callable[[], Contestant[Any]]) -> None:
    global _contestant
    _contestant = contestant()


def _resume() -> Any:
    try:
        return next(_contestant)
    except StopIteration as end:
        return end.value


def _close() -> None:
    _contestant.close()
