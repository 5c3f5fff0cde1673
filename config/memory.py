"""The backstop on a worker process's memory. Short of it, Celery replaces a process that has grown, between tasks.

It watches resident memory. RLIMIT_AS and RLIMIT_DATA count the gigabytes that wasmtime reserves and never touches, and
an allocation that they refused would look like the student's own program running out of memory.
"""

import logging
import os
import threading
import time
from contextlib import suppress
from pathlib import Path

from billiard.compat import mem_rss  # type: ignore[import-untyped]

logger = logging.getLogger(__name__)

_LOOK_SECONDS = 0.05


def end_process_above(megabytes: int) -> None:
    threading.Thread(target=_watch, args=[megabytes], name="memory backstop", daemon=True).start()


def forget_peak_above(kilobytes: int) -> None:
    """Celery goes by the peak, so a flood of greedy answers could keep every process restarting. Only Linux can."""
    if mem_rss() > kilobytes:
        with suppress(OSError):
            Path("/proc/self/clear_refs").write_text("5")  # the peak becomes what is resident now


def _watch(megabytes: int) -> None:
    while mem_rss() <= megabytes * 1024:  # the peak, so a spike between two looks is seen too
        time.sleep(_LOOK_SECONDS)
    logger.error("A worker process passed LOOPLAB_WORKER_MEMORY (%s MB), and is ended.", megabytes)
    os._exit(1)
