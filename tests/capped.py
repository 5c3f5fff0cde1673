"""Calls a function in a child process, under a cap on memory and on CPU time."""

import multiprocessing
import os
import resource
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings

import simulator

#: How many times as many cases to try as usual.
FUZZ = int(os.environ.get("FUZZ_TIMES", "1"))

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["grader", "tests.grader.builders", __name__])


def fuzzing(cases):
    return settings(
        max_examples=cases * FUZZ,
        derandomize=True,
        phases=[Phase.explicit, Phase.generate],  # a seed or a short record gains little from shrinking
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


@dataclass(frozen=True)
class Measured:
    value: object
    cpu_seconds: float
    peak_mb: int


def capped(function, *arguments, cpu_seconds=15, megabytes=700):
    """The test fails if the function raises, or passes a cap. CPU time does not depend on how busy the machine is."""
    simulator.warm_up()  # so that the child finds the engine compiled
    ours, theirs = _CONTEXT.Pipe(duplex=False)
    child = _CONTEXT.Process(target=_call, args=(theirs, cpu_seconds, function, arguments))
    child.start()
    theirs.close()
    try:
        # wasmtime reserves gigabytes that it never touches, so no rlimit can cap memory.
        while not ours.poll(0.02):
            assert _resident_mb(child.pid) <= megabytes, f"It passed the cap of {megabytes} MB."
        measured = ours.recv()
    except EOFError:
        child.join()
        pytest.fail(f"The child ended with {child.exitcode}: it raised, or passed the cap of {cpu_seconds} s of CPU.")
    finally:
        child.kill()
        child.join()
        ours.close()
    assert measured.peak_mb <= megabytes
    return measured


def _call(pipe, cpu_seconds, function, arguments):
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_CPU, (cpu_seconds, cpu_seconds + 1))
    value = function(*arguments)
    used = resource.getrusage(resource.RUSAGE_SELF)
    pipe.send(
        Measured(value, used.ru_utime + used.ru_stime, used.ru_maxrss >> (20 if sys.platform == "darwin" else 10))
    )


def _resident_mb(pid):
    try:
        return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * resource.getpagesize() >> 20
    except OSError:  # it has just ended, or this is not Linux
        return 0
