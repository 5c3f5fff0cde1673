"""What a program can do. An author's program is explored once, however many answers it gets."""

from collections.abc import Callable, Iterator, Sequence

from grader import shelf
from grader.credit import common_prefix
from grader.errors import Problem
from simulator.program import Program
from simulator.results import Budget, Exploration, Match, Possibility, Run, StopReason
from simulator.sized_cache import SizedCache
from simulator.trace import Line, RequestSent

#: After these, Node would print nothing more either, but for more of the same heartbeat.
#: Any other stop leaves the rest of the output unknown.
_FINAL_STOPS = {StopReason.ENDLESS, StopReason.DEADLOCK, StopReason.IDLE, StopReason.HORIZON}
_CACHE_BYTES = 64 << 20
_BYTES_PER_EVENT = 400  # with the record that it was made from
_BYTES_PER_RUN = 4096

SEARCH_TOO_LARGE = "The program can run in more ways than Looplab is able to try."
MS = 1_000_000


def explored(program: Program, budget: Budget, distinguish: shelf.Distinguish | None = None) -> Exploration:
    key = program, budget, distinguish
    return in_memory.get(key, lambda: (program, shelf.explore(*key)))[1]


def _weigh(entry: tuple[Program, Exploration]) -> int:
    program, found = entry
    return sum(map(len, program.files.values())) + sum(_size(outcome.run) for outcome in found.outcomes)


def _size(run: Run) -> int:
    return _BYTES_PER_RUN + len(run.trace) * _BYTES_PER_EVENT + 3 * (len(run.stdout) + len(run.stderr))


in_memory = SizedCache(_CACHE_BYTES, _weigh)


def likely_run(program: Program) -> Run:
    return explored(program, Budget(schedules=1)).outcomes[0].run


def cut_short(run: Run) -> bool:
    return run.stopped is not None and run.stopped.reason not in _FINAL_STOPS


def is_served(run: Run) -> bool:
    """A server that has had clients and stays up until the horizon has ended normally."""
    return run.stopped is not None and run.stopped.reason is StopReason.HORIZON and bool(run.trace.of(RequestSent))


def printed(run: Run, normalize: Callable[[str], str]) -> list[Line]:
    """The run's lines, but for those that `normalize` empties."""
    return [line for line in run.trace.lines if normalize(line.text)]


def texts(run: Run, normalize: Callable[[str], str]) -> tuple[str, ...]:
    return tuple(filter(None, (normalize(line.text) for line in run.trace.lines)))


def match_explored(exploration: Exploration, lines: Sequence[str], normalize: Callable[[str], str]) -> Match:
    """What `find_output` would say, from outcomes that are already known."""
    matches = []
    for outcome in exploration.outcomes:
        output = texts(outcome.run, normalize)
        if output == tuple(lines):
            return Match(Possibility.YES, outcome, len(lines), 0)
        possible = Possibility.NO if exploration.complete else Possibility.UNDECIDED
        matches.append(Match(possible, outcome, common_prefix(output, lines), 0))
    return max(matches, key=lambda match: match.matched)


def unfinished(exploration: Exploration, file: str) -> Iterator[Problem]:
    """Answers cannot be judged against a run that the simulator cut short."""
    if run := next((outcome.run for outcome in exploration.outcomes if cut_short(outcome.run)), None):
        yield Problem(file, f"The simulator cannot finish it: {run.stopped}")


def unfit_to_predict(exploration: Exploration, file: str) -> Iterator[Problem]:
    yield from unfinished(exploration, file)
    likely = exploration.outcomes[0].run
    if not likely.stdout.strip():
        yield Problem(file, "It prints nothing to predict." + (f" It ends with {likely.crash}" if likely.crash else ""))
