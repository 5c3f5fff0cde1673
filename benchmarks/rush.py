"""How long students wait for verdicts over HTTP: when a class hands in within a minute, and when all is quiet."""

import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from enum import StrEnum
from random import Random

import grader
from benchmarks import workload
from benchmarks.browser import Browser, PageError
from benchmarks.installation import SetUp, installed, serving
from benchmarks.measure import Options, apart, show
from benchmarks.usage import Stopwatch
from benchmarks.workload import Work

STUDENTS, SECONDS = 1_000, 60
QUIET_STUDENTS = 300
#: Between one student's leaving and the next one's coming, when all is quiet.
_PAUSE_SECONDS = 0.05
#: One student in so many presses the button for their replay, where the page does not load it unasked.
_CURIOUS = 5


class Case(StrEnum):
    RUSH = "Rush"
    RUSH_WITH_PAGES = "Rush, opening the page too"
    #: The pages were opened, and then an upgrade made all that had been explored useless.
    RUSH_AFTER_UPGRADE = "Rush, nothing explored"
    QUIET = "Quiet"


@dataclass
class Visit:
    browser: Browser
    path: str
    work: Work
    is_curious: bool
    opening_ms: float | None = None
    waiting_ms: float | None = None
    error: str = ""

    def open(self) -> None:
        started = time.perf_counter()
        self.browser.open(self.path)
        self.opening_ms = (time.perf_counter() - started) * 1000

    def hand_in(self) -> None:
        try:
            if self.opening_ms is None:
                self.open()
            started = time.perf_counter()
            self.browser.submit(grader.Answer.from_json(self.work.answer))
            self.waiting_ms = (time.perf_counter() - started) * 1000
            self.browser.load_replays(presses=self.is_curious)
        except (PageError, OSError) as error:
            self.error = str(error)


@dataclass(frozen=True)
class Result:
    opening_ms: list[float]
    waiting_ms: list[float]
    errors: list[str]
    #: Students who have not exactly one submission, with one verdict, that equals `grader.grade`'s.
    lost: int
    requests: int
    cpu_ms_each: float


def main(options: Options) -> None:
    runs = [(Case.RUSH, each) for each in SetUp] + [
        (case, SetUp.CLASS) for case in (Case.RUSH_AFTER_UPGRADE, Case.RUSH_WITH_PAGES)
    ]
    _report(runs, workload.graded(options.scaled(STUDENTS), options.seed), options)
    runs = [(Case.QUIET, each) for each in SetUp]
    _report(runs, workload.graded(options.scaled(QUIET_STUDENTS), options.seed), options)


def measure(case: Case, set_up: SetUp, work: list[Work], seed: int) -> Result:
    with installed(set_up) as folder:
        from benchmarks import classroom
        from courses.models import Exploration

        seats = classroom.seat(work)
        classroom.hand_out_newest_versions()
        classroom.analyse()
        with serving(folder) as site:
            visits = [
                Visit(
                    Browser(site.url, classroom.sign_in(at.variant.student)),
                    at.variant.get_absolute_url(),
                    at.work,
                    is_curious=case is Case.QUIET or number % _CURIOUS == 0,
                )
                for number, at in enumerate(seats)
            ]
            with ThreadPoolExecutor(2) as pool:
                list(pool.map(Visit.open, () if case is Case.RUSH_WITH_PAGES else visits))
            if case is Case.RUSH_AFTER_UPGRADE:
                Exploration.objects.all().delete()
            with Stopwatch() as took:
                if case is Case.QUIET:
                    _one_at_a_time(visits)
                else:
                    _all_within(SECONDS * len(visits) / STUDENTS, visits, Random(seed))
        return Result(
            [each.opening_ms for each in visits if each.opening_ms],
            [each.waiting_ms for each in visits if each.waiting_ms],
            [each.error for each in visits if each.error],
            classroom.misgraded(seats),
            sum(each.browser.requests for each in visits),
            took.cpu_seconds / len(visits) * 1000,
        )


def _one_at_a_time(visits: list[Visit]) -> None:
    for visit in visits:
        visit.hand_in()
        time.sleep(_PAUSE_SECONDS)


def _all_within(seconds: float, visits: list[Visit], chance: Random) -> None:
    """Each at a random moment of their own, however long the others are being kept waiting."""
    start, moments = time.monotonic(), sorted(chance.uniform(0, seconds) for _ in visits)
    with ThreadPoolExecutor(len(visits)) as pool:
        running = []
        for visit, moment in zip(visits, moments, strict=True):
            time.sleep(max(start + moment - time.monotonic(), 0))
            running.append(pool.submit(visit.hand_in))
        for each in running:
            each.result()


def _report(runs: list[tuple[Case, SetUp]], work: list[Work], options: Options) -> None:
    results = {run: apart(measure, *run, work, options.seed) for run in runs}
    rows = (
        [
            *run,
            *_spread(result.waiting_ms),
            *_spread(result.opening_ms)[:2],
            *(f"{count:,}" for count in (result.requests, len(result.errors), result.lost)),
            f"{result.cpu_ms_each:.0f}",
        ]
        for run, result in results.items()
    )
    headings = ["Case", "Set-up", "p50", "p95", "Worst", "Page: p50", "p95", "Requests", "Errors", "Lost", "CPU each"]
    show(f"Submit to verdict in ms. {workload.describe(work)}", headings, rows)
    if any(result.errors or result.lost for result in results.values()):
        errors = sorted({error for result in results.values() for error in result.errors})
        sys.exit("\n".join(["Some students met an error, or their verdict was lost.", *errors[:10]]))


def _spread(times: list[float]) -> list[str]:
    cuts = statistics.quantiles(times, n=20, method="inclusive")
    return [f"{ms:,.0f}" for ms in (cuts[9], cuts[18], max(times))]
