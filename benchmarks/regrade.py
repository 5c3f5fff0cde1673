"""A regrade of every exercise by a new version, against a grader that spawns Node for each submission."""

import os
import sys
import tempfile
from dataclasses import replace
from functools import partial

import grader
from benchmarks import turns, usage, workers, workload
from benchmarks.installation import SetUp, installed
from benchmarks.installation import workers as started
from benchmarks.measure import Options, node24, show
from benchmarks.workload import Work

PROCESSES = 2
#: The baseline is timed on so many, since it keeps nothing from one to the next.
SAMPLE = 1_000
#: One submission in so many has a mistaken verdict, for the regrade to put right.
MISTAKEN = 10


def main(options: Options) -> None:
    node24()
    work = workload.graded(options.scaled(workers.SUBMISSIONS), options.seed)
    sample = work[: options.scaled(SAMPLE)]
    (took, lost), running, parsing = turns.compare(
        partial(measure, work), partial(_baseline, sample, runs=True), partial(_baseline, sample, runs=False)
    )
    timings = {
        "Regrade: dry run, then apply": (took, len(work)),
        "Baseline": (running, len(sample)),
        "Baseline, if Node only parsed": (parsing, len(sample)),
    }
    rows = []
    for name, (watch, count) in timings.items():
        wall, cpu = watch.seconds / count, watch.cpu_seconds / count
        ratios = wall * len(work) / took.seconds, cpu * len(work) / took.cpu_seconds
        figures = wall * len(work), ratios[0], cpu * 1000, ratios[1]
        rows.append([name, f"{count:,}", *(f"{each:,.1f}" for each in figures)])
    headings = ["", "Timed on", f"Seconds for {len(work):,}", "Ratio", "CPU ms each", "Ratio"]
    show(f"On {PROCESSES} processes. {workload.describe(work)}", headings, rows)
    if lost:
        sys.exit(f"After the regrade, {lost} submissions have not the grader's verdict.")


def measure(work: list[Work]) -> turns.Contestant[tuple[usage.Stopwatch, int]]:
    """The time from starting the first dry run until the last regrade is applied, and how many verdicts are wrong."""
    with installed(SetUp.CLASS):
        from django.conf import settings

        from benchmarks import classroom
        from courses.models import Exercise, Regrade, User
        from courses.regrading import stages

        seats = classroom.seat(work)
        classroom.hand_in_graded(seats, [_stored(each, number) for number, each in enumerate(work)])
        classroom.analyse()
        instructor = User.objects.create(username="instructor")
        unfinished = Regrade.objects.exclude(stage=Regrade.Stage.APPLIED)

        def are_all_applied() -> bool:
            for regrade in unfinished.filter(stage=Regrade.Stage.READY):
                stages.apply(regrade, instructor)
            return not unfinished.exists()

        with started(PROCESSES, settings.PLAYGROUND_QUEUE):
            with usage.Stopwatch() as took:
                for exercise in Exercise.objects.all():
                    stages.start(exercise, None, Regrade.IfChanged.KEEP, "A benchmark.", instructor)
            yield from turns.taking_turns(took, workers.TURN_SECONDS / PROCESSES, are_all_applied)
        return took, classroom.misgraded(seats, verdicts=2)


def _stored(work: Work, number: int) -> grader.Verdict:
    verdict = grader.Verdict.from_json(work.verdict)
    if number % MISTAKEN or any(part.waits_for_staff for part in verdict.parts):
        return verdict
    return grader.Verdict(tuple(replace(part, score=0.0123, status=grader.Status.WRONG) for part in verdict.parts))


def _baseline(sample: list[Work], runs: bool) -> turns.Contestant[usage.Stopwatch]:
    from benchmarks import baseline

    with tempfile.NamedTemporaryFile("w", prefix="looplab-bench-") as listed:
        print(*baseline.ending_by_themselves(sample) if runs else (), file=listed, flush=True)
        os.environ[baseline.LIST_VARIABLE] = listed.name
        return (yield from workers.measure(PROCESSES, sample, baseline.__name__)).took
