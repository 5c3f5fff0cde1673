"""Run a program under one schedule after another, until none is left or the budget is spent."""

import heapq
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from simulator.kernel.clock import Interleaved
from simulator.kernel.logging_clock import Bias, Edge, LoggingClock
from simulator.process import Process
from simulator.program import Program
from simulator.results import Budget, Exploration, Match, Outcome, Possibility, Run
from simulator.search.explain import explain, explain_bias, explain_seed
from simulator.search.frontier import ROOT, Branch, Frontier

#: Called after each schedule, with how many have run and how many more are known.
Progress = Callable[[int, int], None]

_FUEL_PER_SOLVER_STEP = 15_000
_FUEL_PER_RUN = 5_000_000
_OTHER_SEEDS = range(1, 9)


@dataclass(frozen=True)
class _Trial:
    branch: Branch
    times: dict[int, int]
    clock: LoggingClock
    process: Process
    run: Run

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.run, self.branch.rare, explain(self.branch.departures, self.process.program.entry))


class _Search:
    def __init__(self, program: Program, budget: Budget, rare: bool, progress: Progress | None) -> None:
        self._program, self._budget, self._rare, self._progress = program, budget, rare, progress
        self._frontier = Frontier(rare)
        self._pending: list[tuple[tuple[float, ...], int, Branch]] = [((), 0, ROOT)]
        self._sequence = count(1)
        self._fuel = 0
        self._limit = budget.fuel
        self._gaps: set[bool] = set()  # for each part of the space that was left out: is it rare?
        self.schedules = 0
        self.reads_time = self.is_random = False

    def left_out(self, rare: bool) -> bool:
        return any(rare or not gap for gap in (*self._gaps, *(branch.rare for *_, branch in self._pending)))

    def trials(self) -> Iterator[_Trial]:
        while self._pending and (not self.schedules or self._affordable()):
            branch = heapq.heappop(self._pending)[2]
            times = self._frontier.solve(branch)
            clock = LoggingClock(self._frontier.names, times)
            before = self._fuel
            process, run = self._run(clock)
            if not process.approximate and any(
                race and isinstance(race.first, Interleaved) for race in branch.departures
            ):
                self._limit = min(self._limit + self._fuel - before, self._budget.fuel + self._budget.interleaving_fuel)
            if clock.overflowed or process.approximate:
                self._gaps.add(branch.rare)
            yield _Trial(branch, times, clock, process, run)

    def expand(self, trial: _Trial, priority: Callable[[Branch, int], tuple[float, ...]], log: Iterable[Edge]) -> None:
        room = (self._limit - self._fuel) // _FUEL_PER_SOLVER_STEP
        for index, branch in enumerate(
            self._frontier.branches(trial.branch, trial.times | trial.clock.times, log, room)
        ):
            if branch:
                heapq.heappush(self._pending, (priority(branch, index), next(self._sequence), branch))
            else:
                self._gaps.add(trial.branch.rare)

    def extremes(self) -> Iterator[Outcome]:
        """Samples of what no log can follow: the program's own sums with the time, and its random numbers."""
        for bias in Bias if self.reads_time else ():
            if (self._rare or not bias.value[1]) and self._may_sample():
                run = self._run(LoggingClock(self._frontier.names, {}, bias))[1]
                yield Outcome(run, bias.value[1], explain_bias(bias))
        for seed in _OTHER_SEEDS if self.is_random else ():
            if self._may_sample():
                yield Outcome(self._run(LoggingClock(self._frontier.names, {}), seed)[1], False, explain_seed())

    def _may_sample(self) -> bool:
        if not (affordable := self._affordable()):
            self._gaps.add(False)
        return affordable

    def _affordable(self) -> bool:
        fuel = self._fuel + self._frontier.steps * _FUEL_PER_SOLVER_STEP
        # Runs of one program cost about the same, so do not start one that is unlikely to fit.
        return self.schedules < self._budget.schedules and fuel + self._fuel // self.schedules <= self._limit

    def _run(self, clock: LoggingClock, seed: int = 0) -> tuple[Process, Run]:
        process = Process(self._program, clock, seed)
        run = process.run(linger=True)
        self.schedules += 1
        self._fuel += process.meter.fuel + _FUEL_PER_RUN + len(clock.log) * _FUEL_PER_SOLVER_STEP
        self.reads_time |= clock.first_read is not None
        self.is_random |= process.first_random is not None
        if self._progress:
            self._progress(self.schedules, len(self._pending))
        return process, run


def explore(
    program: Program,
    budget: Budget = Budget(),  # noqa: B008
    *,
    rare: bool = True,
    distinguish: Callable[[Run], Hashable] | None = None,
    progress: Progress | None = None,
) -> Exploration:
    """Find every outcome that Node may give, within the budget.

    Outcomes differ in stdout, exit code or the limit they hit, or in what `distinguish` returns for their
    runs. With `rare=False`, schedules that need a busy machine are not tried.
    """
    search = _Search(program, budget, rare, progress)
    found: dict[Hashable, Outcome] = {}
    samples: dict[Hashable, Outcome] = {}
    sampled = False

    def key(run: Run) -> Hashable:
        return run.stdout, run.exit_code, run.stopped and run.stopped.reason, distinguish and distinguish(run)

    for trial in search.trials():
        if (identity := key(trial.run)) not in found:
            found[identity] = trial.outcome
        search.expand(trial, _fewest_departures_first, trial.clock.log)
        if not sampled and (sampled := search.reads_time or search.is_random):
            for sample in search.extremes():
                if (identity := key(sample.run)) not in samples or samples[identity].rare > sample.rare:
                    samples[identity] = sample
    # An outcome that only an extreme gave stands for others between the extremes, which were not tried.
    extras = {identity: o for identity, o in samples.items() if identity not in found or found[identity].rare > o.rare}
    ordinary_complete = not (search.left_out(False) or search.is_random or any(not o.rare for o in extras.values()))
    complete = ordinary_complete and not search.left_out(True) and not extras
    outcomes = sorted((found | extras).values(), key=lambda outcome: outcome.rare)
    return Exploration(tuple(outcomes), complete, ordinary_complete, search.schedules)


def _fewest_departures_first(branch: Branch, index: int) -> tuple[float, ...]:
    # Reversing the bits of 0, 1, 2, 3... visits the start, middle, quarters and so on of the run.
    return branch.rare, len(branch.departures), int(f"{index:024b}"[::-1], 2)


def find_output(
    program: Program,
    lines: Sequence[str],
    budget: Budget = Budget(),  # noqa: B008
    *,
    normalize: Callable[[str], str] = str,
    progress: Progress | None = None,
) -> Match:
    """Can the program print exactly these lines? The search follows the runs that get furthest with them.

    Each printed line goes through `normalize` before it is compared, and is skipped if that leaves nothing.
    """
    search = _Search(program, budget, True, progress)
    wanted = [line for line in lines if line]
    best: tuple[int, Outcome] | None = None
    dead_ends: set[tuple[int, str]] = set()
    unsure = False

    def compare(run: Run) -> tuple[int, int | None, str]:
        """How many lines agree; which line of stdout is the first that does not, and what it says."""
        matched = 0
        printed = run.stdout.split("\n")
        for index, line in enumerate(map(normalize, printed)):
            if line and (matched == len(wanted) or line != wanted[matched]):
                return matched, index, line
            matched += bool(line)
        return matched, None if matched == len(wanted) else len(printed), ""

    for trial in search.trials():
        matched, wrong, instead = compare(trial.run)
        if wrong is None:
            return Match(Possibility.YES, trial.outcome, matched, search.schedules)
        dead_ends.add((matched, instead))
        if not best or matched > best[0]:
            best = matched, trial.outcome
        until = trial.process.time_of_line(wrong)
        unsure |= any(t is not None and (until is None or t <= until) for t in _inputs(trial))
        log = trial.clock.log if until is None else trial.clock.log_until(until, not trial.process.has_workers)
        search.expand(trial, _furthest_first(matched), log)

    assert best
    exhausted = not search.left_out(True)
    if unsure:
        for sample in search.extremes():
            matched, wrong, instead = compare(sample.run)
            if wrong is None:
                return Match(Possibility.YES, sample, matched, search.schedules)
            exhausted &= (matched, instead) in dead_ends  # else the clock's value shows in the output
        exhausted &= not (search.is_random or search.left_out(True))
    return Match(Possibility.NO if exhausted else Possibility.UNDECIDED, best[1], best[0], search.schedules)


def _inputs(trial: _Trial) -> tuple[int | None, int | None]:
    return trial.clock.first_read, trial.process.first_random


def _furthest_first(matched: int) -> Callable[[Branch, int], tuple[float, ...]]:
    return lambda branch, index: (-matched, branch.rare, len(branch.departures), -index)
