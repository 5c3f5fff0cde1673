"""A backlog of submissions, graded by one worker and then by two: how fast, and in how much memory."""

import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db.models import QuerySet

from benchmarks import usage, workload
from benchmarks.installation import SetUp, installed, workers
from benchmarks.measure import Options, apart, show
from benchmarks.workload import Work

SUBMISSIONS = 10_000
_LOOK_SECONDS = 0.2
_LOOKS_PER_WEIGHING = 5
_PATIENCE_SECONDS = 1_800


@dataclass(frozen=True)
class Result:
    took: usage.Stopwatch
    #: The most that a worker's two processes held together, with each page that they share counted once.
    worker_mb: float
    #: The peak resident size of its grading process alone, as the kernel kept it.
    grading_mb: float
    #: How many grading processes were replaced, as one that has grown too large is.
    replaced: int
    lost: int


def main(options: Options) -> None:
    work = workload.graded(options.scaled(SUBMISSIONS), options.seed)
    results = {count: apart(measure, count, work) for count in (1, 2)}
    rows = (
        [
            str(count),
            f"{result.took.seconds:.1f}",
            f"{len(work) / result.took.seconds:.0f}",
            f"{results[1].took.seconds / result.took.seconds:.2f}",
            f"{result.took.cpu_seconds / len(work) * 1000:.1f}",
            *(f"{each:,.0f}" for each in (result.worker_mb, result.grading_mb, result.replaced, result.lost)),
        ]
        for count, result in results.items()
    )
    headings = ["Workers", "Seconds", "A second", "Ratio", "CPU ms each", "Worker MB", "Process MB", "Replaced", "Lost"]
    show(f"A backlog. {workload.describe(work)}", headings, rows)
    if any(result.lost for result in results.values()):
        sys.exit("Some verdicts were lost, or are not the grader's.")


def measure(count: int, work: list[Work], app: str = "config.celery") -> Result:
    with installed(SetUp.CLASS):
        from benchmarks import classroom
        from courses import tasks
        from courses.models import PENDING, Submission

        seats, weights = classroom.seat(work), []
        with workers(count, "celery", app) as pids:
            submissions = classroom.hand_in(seats)
            classroom.analyse()
            with _paused(pids):
                for each in submissions:
                    tasks.enqueue(each.pk)
            with usage.Stopwatch() as took:
                for look in until_none(Submission.objects.filter(state__in=PENDING)):
                    if look % _LOOKS_PER_WEIGHING == 0:
                        weights += map(_weigh, pids)
            weights += map(_weigh, pids)
        if failed := Submission.objects.filter(verdict=None).count():
            raise RuntimeError(f"The grader failed on {failed} submissions.")
        held, peaks = zip(*weights, strict=True)
        replaced = len({pid for each in peaks for pid in each}) - 2 * count
        peak = max(mb for each in peaks for mb in each.values())
        return Result(took, max(held), peak, replaced, classroom.misgraded(seats))


def until_none(rows: QuerySet) -> Iterator[int]:
    """Counts the looks at which some are left."""
    for look in range(round(_PATIENCE_SECONDS / _LOOK_SECONDS)):
        if not rows.exists():
            return
        yield look
        time.sleep(_LOOK_SECONDS)
    raise TimeoutError("The workers never finished.")


@contextmanager
def _paused(pids: list[int]) -> Iterator[None]:
    """So that sending the messages, which is the web server's work, takes no core from them."""
    for pid in pids:
        os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        for pid in pids:
            os.kill(pid, signal.SIGCONT)


def _weigh(worker: int) -> tuple[float, dict[int, float]]:
    """What its processes hold together, and the peak of each so far."""
    pids = list(usage.family(worker))
    held = sum(usage.megabytes(pid, "smaps_rollup", "Pss") for pid in pids)
    return held, {pid: usage.megabytes(pid, "status", "VmHWM") for pid in pids}
