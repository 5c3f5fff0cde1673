"""What processes use, with all their descendants. It reads Linux's /proc."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

#: Processes that use less of a core than this are idle.
_IDLE = 0.03


def family(pid: int) -> Iterator[int]:
    yield pid
    with suppress(OSError):  # it has ended
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text().split():
                yield from family(int(child))


def cpu_seconds(pid: int) -> float:
    ticks = 0
    for each in family(pid):
        with suppress(OSError):
            ticks += sum(map(int, Path(f"/proc/{each}/stat").read_text().rpartition(")")[2].split()[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


def megabytes(pid: int, file: str, field: str) -> float:
    """Of one process, in millions of bytes."""
    with suppress(OSError):
        if found := re.search(rf"^{field}:\s+(\d+) kB", Path(f"/proc/{pid}/{file}").read_text(), re.MULTILINE):
            return int(found[1]) * 1024 / 1e6
    return 0  # it has ended


def wait_until_idle() -> None:
    """Until all that this process has started has finished starting."""
    for _ in range(120):
        before = cpu_seconds(os.getpid())
        time.sleep(1)
        if cpu_seconds(os.getpid()) - before < _IDLE:
            return
    raise TimeoutError("The site never came to rest.")


@dataclass
class Stopwatch:
    """Wall time, and the CPU time of this process with the site, database and queue that it started. Laps add up."""

    seconds: float = 0
    cpu_seconds: float = 0

    def __enter__(self) -> "Stopwatch":
        self.cpu_seconds -= cpu_seconds(os.getpid())
        self.seconds -= time.monotonic()
        return self

    def __exit__(self, *_error: object) -> None:
        self.seconds += time.monotonic()
        self.cpu_seconds += cpu_seconds(os.getpid())
