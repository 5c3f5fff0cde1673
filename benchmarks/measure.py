"""What the benchmarks share: options, CPU time, processes, real Node, and tables."""

import multiprocessing
import os
import resource
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar

from rich.console import Console
from rich.table import Table

from grader.node_process import run_on_node
from simulator import Program

T = TypeVar("T")


@dataclass(frozen=True)
class Options:
    """For the benchmarks that draw a workload."""

    seed: int
    scale: float

    def scaled(self, count: int) -> int:
        return max(round(count * self.scale), 10)


def processes(count: int) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(count, multiprocessing.get_context("spawn"))


def apart(function: Callable[..., T], *arguments: object) -> T:
    """Calls it in a new process."""
    with processes(1) as pool:
        return pool.submit(function, *arguments).result()


def cpu_ms(action: Callable[[], object], repeats: int = 1) -> float:
    """The median CPU time of this process over some repeats."""
    samples = []
    for _ in range(repeats):
        started = time.process_time()
        action()
        samples.append((time.process_time() - started) * 1000)
    return statistics.median(samples)


@cache
def node24() -> Path:
    node = shutil.which(os.environ.get("LOOPLAB_NODE") or "node")
    if not node or not subprocess.check_output([node, "--version"], text=True).startswith("v24."):
        sys.exit("This needs Node 24: put it on PATH, or name it in LOOPLAB_NODE.")
    return Path(node)


def chromium() -> str:
    return shutil.which("chromium") or shutil.which("chromium-browser") or sys.exit("This needs Chromium.")


def node_cpu_ms(program: Program) -> float:
    """The user and system time of one real Node process that runs the program."""
    node = node24()
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    run_on_node(node, program)
    return (sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before) * 1000


def show(title: str, headings: Iterable[str], rows: Iterable[Iterable[str]]) -> None:
    table = Table(title=f"\n{title}", title_justify="left", box=None, pad_edge=False)
    for index, heading in enumerate(headings):
        table.add_column(heading, justify="right" if index else "left")
    for row in rows:
        table.add_row(*row)
    Console(width=140, markup=False).print(table)
