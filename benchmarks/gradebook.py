"""Every page and export in a course of 1,000 students, 60 exercises and 100,000 submissions."""

import sys

from benchmarks.installation import SetUp, installed
from benchmarks.measure import apart, cpu_ms, show

PAGE_MS, EXPORT_MS = 300, 3000
REPEATS = 3


def main() -> None:
    if misses := apart(measure):
        sys.exit(f"Too slow, or with more queries in the larger course: {', '.join(misses)}.")


def measure() -> list[str]:
    with installed(SetUp.DEFAULT):
        from benchmarks import large_class

        large_class.load("small", students=60, exercises=20, submissions=2_000)
        large_class.load("large", students=1_000, exercises=60, submissions=100_000)
        return report()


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
