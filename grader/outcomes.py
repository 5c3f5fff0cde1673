"""What a program can do. An author's program is explored once per process, however many answers it gets."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache

import simulator
from grader.credit import common_prefix
from grader.errors import Problem
from simulator.program import Program
from simulator.results import Exploration, Match, Possibility, Run, StopReason
from simulator.trace import Line

#: After these, Node would print nothing more either. Any other stop leaves the rest of the output unknown.
_FINAL_STOPS = {StopReason.ENDLESS, StopReason.DEADLOCK, StopReason.IDLE}

SEARCH_TOO_LARGE = "The program can run in more ways than Looplab is able to try."


@lru_cache(maxsize=128)
def explored(program: Program, distinguish: Callable[[Run], Hashable] | None = None) -> Exploration:
    return simulator.explore(program, distinguish=distinguish)


def cut_short(run: Run) -> bool:
    return run.stopped is not None and run.stopped.reason not in _FINAL_STOPS


def printed(run: Run, normalize: Callable[[str], str]) -> list[Line]:
    """The run's lines, but for those that `normalize` empties."""
    return [line for line in run.trace.lines if normalize(line.text)]


def match_explored(exploration: Exploration, lines: Sequence[str], normalize: Callable[[str], str]) -> Match:
    """What `find_output` would say, from outcomes that are already known."""
    matches = []
    for outcome in exploration.outcomes:
        texts = [normalize(line.text) for line in printed(outcome.run, normalize)]
        if texts == list(lines):
            return Match(Possibility.YES, outcome, len(lines), 0)
        possible = Possibility.NO if exploration.complete else Possibility.UNDECIDED
        matches.append(Match(possible, outcome, common_prefix(texts, lines), 0))
    return max(matches, key=lambda match: match.matched)


def unfit_as_reference(exploration: Exploration, file: str) -> Iterator[Problem]:
    """Why answers cannot be judged against these outcomes."""
    if run := next((outcome.run for outcome in exploration.outcomes if cut_short(outcome.run)), None):
        yield Problem(file, f"The simulator cannot finish it: {run.stopped}")
    elif not exploration.complete:
        yield Problem(file, f"{SEARCH_TOO_LARGE} Remove races or randomness, or wrong answers may go undecided.")
