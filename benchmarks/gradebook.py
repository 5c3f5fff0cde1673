"""Every page and export in a course of 1,000 students, 60 exercises and 100,000 submissions."""

import multiprocessing
import os
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor

import django

from benchmarks.measure import cpu_ms, show

PAGE_MS, EXPORT_MS = 300, 3000
REPEATS = 3


def main() -> None:
    # In a new process, since Django reads its settings once and another benchmark may have loaded them.
    spawn = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory(prefix="looplab-bench-") as folder, ProcessPoolExecutor(1, spawn) as pool:
        misses = pool.submit(measure, folder).result()
    if misses:
        sys.exit(f"Too slow, or with more queries in the larger course: {', '.join(misses)}.")


def measure(folder: str) -> list[str]:
    set_up_django(folder)
    from benchmarks import large_class

    large_class.load("small", students=60, exercises=20, submissions=2_000)
    large_class.load("large", students=1_000, exercises=60, submissions=100_000)
    return report()


def set_up_django(folder: str) -> None:
    """On SQLite in a folder of its own, whatever site the shell points at."""
    for name in [name for name in os.environ if name.startswith("LOOPLAB_") and name != "LOOPLAB_NODE"]:
        del os.environ[name]
    os.environ |= {"LOOPLAB_DATA": folder, "DJANGO_SETTINGS_MODULE": "config.settings"}
    django.setup()
    from django.core.management import call_command

    call_command("migrate", verbosity=0)
    call_command("createcachetable", verbosity=0)


def report() -> list[str]:
    """Returns the pages that miss their target."""
    from benchmarks.class_pages import pages

    rows, misses = [], []
    for small, large in zip(pages("small"), pages("large"), strict=True):
        usual, queries = small.queries(), large.queries()
        took = cpu_ms(large.fetch, REPEATS)
        rows.append((large.label, f"{took:.0f}", str(queries), str(usual)))
        if queries > usual or took > (EXPORT_MS if large.is_export else PAGE_MS):
            misses.append(large.label)
    title = "1,000 students, 60 exercises and 100,000 submissions, on SQLite"
    show(title, ("Page", "CPU ms", "Queries", "Queries with 60 students"), rows)
    return misses
