"""Tasks for a test's worker. Each prints the id of its process."""

import os
import sys

from celery import shared_task

_kept = []


@shared_task
def use_memory(megabytes, keep):
    block = b"x" * (megabytes << 20)
    if keep:
        _kept.append(block)
    print("process", os.getpid(), file=sys.stderr, flush=True)
