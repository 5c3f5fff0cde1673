"""A backlog of submissions, graded by one worker and then by two: how fast, and in how much memory."""

import os
import signal
import sys
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from benchmarks import turns, usage, workload
from benchmarks.installation import SetUp, installed, workers
from benchmarks.measure import Options, show
from benchmarks.workload import Work

SUBMISSIONS = 10_000
#: Workers divide it between them, so that one and two are at about the same place in the backlog.
TURN_SECONDS = 2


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
    results = dict(enumerate(turns.compare(partial(measure, 1, work), partial(measure, 2, work)), 1))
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


def measure(count: int, work: list[Work], app: str = "config.celery") -> turns.Contestant[Result]:
    with installed(SetUp.CLASS):
        from benchmarks import classroom
        from courses import tasks
        from courses.models import PENDING, Submission

        seats, took = classroom.seat(work), usage.Stopwatch()
        pending, weights = Submission.objects.filter(state__in=PENDING), list[tuple[float, dict[int, float]]]()
        with workers(count, "celery", app) as pids:
            submissions = classroom.hand_in(seats)
            classroom.analyse()
            for pid in pids:  # until their first turn: sending the messages is the web server's work
                os.kill(pid, signal.SIGSTOP)
            for each in submissions:
                tasks.enqueue(each.pk)
            with closing(turns.taking_turns(took, TURN_SECONDS / count, lambda: not pending.exists())) as breaks:
                for has_work in breaks:
                    weights += map(_weigh, pids)
                    yield has_work
        if failed := Submission.objects.filter(verdict=None).count():
            raise RuntimeError(f"The grader failed on {failed} submissions.")
        held, peaks = zip(*weights, strict=True)
        replaced = len({pid for each in peaks for pid in each}) - 2 * count
        peak = max(mb for each in peaks for mb in each.values())
        return Result(took, max(held), peak, replaced, classroom.misgraded(seats))


def _weigh(worker: int) -> tuple[float, dict[int, float]]:
    """What its processes hold together, and the peak of each so far."""
    pids = list(usage.family(worker))
    held = sum(usage.megabytes(pid, "smaps_rollup", "Pss") for pid in pids)
    return held, {pid: usage.megabytes(pid, "status", "VmHWM") for pid in pids}
