"""Applies checks to a code answer in one scenario."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace

import simulator
from grader import budgets
from grader.checks import Check, Evidence
from grader.checks.base import failure
from grader.checks.same import Same
from grader.diagnosis import is_slip
from grader.outcomes import SEARCH_TOO_LARGE, cut_short, is_served
from grader.verdict import Feedback
from simulator.program import Program
from simulator.results import Budget, Exploration, Outcome, Possibility, Run, StopReason

#: These stops say nothing about the code: it may only read a key that the solution leaves unread.
_OUR_SHORTCOMINGS = (StopReason.UNSUPPORTED, StopReason.HOST_WORK)
_RACE = "Your code has a race. It can be right, but Node may also run it this way:"


@dataclass(frozen=True)
class Observer:
    """Tells runs apart where the checks do. Equal for equal checks, so it can be part of a cache's key."""

    checks: tuple[Check, ...]

    def __call__(self, run: Run) -> Hashable:
        return tuple(check.observe(run) for check in self.checks if check.on_every_schedule)


Search = Callable[[Program, Budget, Observer], Exploration]


def search_afresh(program: Program, budget: Budget, observer: Observer) -> Exploration:
    return simulator.explore(program, budget, rare=False, distinguish=observer)


@dataclass
class Findings:
    """A check that is not in `faults` holds, unless there is `doubt`."""

    faults: dict[Check, Feedback] = field(default_factory=dict)
    slipped: set[Check] = field(default_factory=set)  # those that fail in a run which a slip brings down
    doubt: str = ""  # why the simulator cannot tell
    complete: bool = True
    gave_out: bool = False  # a run reached a limit, which has used up the budget of the scenarios to come


@dataclass(frozen=True)
class Judge:
    checks: tuple[Check, ...]
    evidence: Evidence
    solution_program: Program
    share: float

    def findings(self, search: Search) -> Findings:
        exploration = search(self.evidence.program, budgets.code_search(self.share), Observer(self.checks))
        found = Findings(complete=exploration.ordinary_complete)
        for index, outcome in enumerate(exploration.outcomes):
            if not outcome.rare:
                self._judge(outcome, found, likely=index == 0)
        return found

    def _judge(self, outcome: Outcome, found: Findings, *, likely: bool) -> None:
        run = outcome.run
        if run.stopped and run.stopped.reason in _OUR_SHORTCOMINGS:
            found.doubt = f"{self.evidence.quote.ending(run)}"
            found.gave_out |= run.stopped.reason is StopReason.HOST_WORK
            return
        found.gave_out |= cut_short(run)
        ending = self._bad_ending(run)
        for check in self.checks:
            if check in found.faults or not (likely or ending or check.on_every_schedule):
                continue
            compares_lines = isinstance(check, Same) and check.compares_lines
            fault = check.fault(run, self.evidence) if compares_lines or not ending else ending
            if fault and not ending and isinstance(check, Same) and not is_settled(check, self.evidence.solution):
                fault = self._reconsider(check, run, fault, found)
            if fault:
                found.faults[check] = self._in_context(fault, ending, outcome)
                if ending and is_slip(run):
                    found.slipped.add(check)

    def _bad_ending(self, run: Run) -> Feedback | None:
        """No check can hold in a run that crashes, hangs or exits as the solution never does."""
        endings = {_ending(outcome.run) for outcome in self.evidence.solution.outcomes}
        if _ending(run) in endings:
            return None
        if cause := self.evidence.quote.ending(run):
            return failure(run, None, f"Your code {'was stopped' if run.stopped else 'crashed'}. {cause}")
        if run.exit_code == 0 and is_served(self.evidence.solution.outcomes[0].run):
            return failure(run, None, "Your code exits, but its server should listen and stay up.")
        return failure(run, None, f"Your code exits with code {run.exit_code}, which it should not.")

    def _reconsider(self, check: Same, run: Run, fault: Feedback, found: Findings) -> Feedback | None:
        """The solution has more outcomes than were found, and this may be one of them."""
        if check.compares_lines and not found.doubt:
            lines = [line.text for line in run.trace.lines]
            match = simulator.find_output(self.solution_program, lines, budgets.output_search(self.share))
            if match.possible is Possibility.YES:
                widened = replace(self.evidence.solution, outcomes=(match.closest, *self.evidence.solution.outcomes))
                return check.fault(run, replace(self.evidence, solution=widened))
            if match.possible is Possibility.NO and check.of == "*" and not check.scope:
                return fault
        found.doubt = SEARCH_TOO_LARGE
        return None

    def _in_context(self, fault: Feedback, ending: Feedback | None, outcome: Outcome) -> Feedback:
        quote, run = self.evidence.quote, outcome.run
        if ending and ending is not fault and quote.ending(run):
            fault = replace(fault, message=ending.message, details=(fault.message, *fault.details))
        elif not (ending or is_served(run)) and (cause := quote.ending(run)):
            fault = replace(fault, details=(*fault.details, f"The run ends with: {cause}"))
        if outcome.explanation:
            fault = replace(fault, details=(*fault.details, _RACE, *map(quote.text, outcome.explanation)))
        return fault


def is_settled(check: Same, solution: Exploration) -> bool:
    """Is all known that the check can see of the solution? One that did the same in every run is taken to be steady,
    which `verify` tests with a longer search."""
    return solution.complete or len({check.observe(outcome.run) for outcome in solution.outcomes}) == 1


def _ending(run: Run) -> tuple[int | None, StopReason | None]:
    return run.exit_code, run.stopped.reason if run.stopped else None
