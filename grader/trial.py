"""Runs a code answer through every scenario, and turns what the checks find into a score."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from grader import budgets
from grader.checks import Check, Evidence
from grader.checks.limits import BytesCopied
from grader.checks.same import Aspect, Same
from grader.fences import Fences
from grader.judging import Judge, Observer, Search, search_afresh
from grader.material import Material
from grader.outcomes import SEARCH_TOO_LARGE, cut_short, explored, likely_run
from grader.quoting import Quoter
from grader.scenarios import Scenario, needed_files
from grader.verdict import Feedback, Mark, PartResult
from simulator.program import Program
from simulator.results import Exploration
from simulator.trace import Queue

_HIDDEN = "Hidden scenarios run your code with other inputs, env values or cores, so it must work in general."


@dataclass(frozen=True)
class Changes:
    """What an answer makes of the starter."""

    files: Mapping[str, str] = field(default_factory=dict)
    env: Mapping[str, str] = field(default_factory=dict)


@dataclass
class Scorecard:
    checks: tuple[Check, ...]
    faults: dict[Check, Feedback] = field(default_factory=dict)
    doubt: str = ""
    complete: bool = True
    cut_off: bool = False  # some scenarios were not run

    @property
    def unmet(self) -> set[Check]:
        """A limit is easily kept by not doing the work, so while the work is wrong nothing else counts."""
        if self.cut_off:
            return set(self.checks)
        skipped = any(isinstance(check, Same) for check in self.faults)
        return {check for check in self.checks if check in self.faults or (skipped and not check.demands_work)}

    def result(self, free: Collection[str] = ()) -> PartResult:
        """`free` holds the sentences of the checks that the starter meets. The score is the way gone from there."""
        if self.doubt and not self.faults:
            return PartResult.cannot_tell(self.doubt)
        unmet = self.unmet
        feedback = list({fault.message: fault for fault in reversed(self.faults.values())}.values())[::-1]
        for check in self.checks:
            if check not in unmet:
                feedback.append(Feedback(Mark.PASS, check.sentence))
            elif check not in self.faults:
                feedback.append(Feedback(Mark.NOTE, f"This counts only once the rest is right: {check.sentence}"))
        if not (self.complete or unmet):
            feedback.append(Feedback(Mark.NOTE, f"{SEARCH_TOO_LARGE} It was right in all that were tried."))
        at_stake = sum(check.weight for check in self.checks if check.sentence not in free)
        lost = sum(check.weight for check in unmet)
        return PartResult.scored(1 - lost / (at_stake or lost or 1), *feedback, complete=self.complete or bool(unmet))


@dataclass(frozen=True)
class Trial:
    material: Material
    listed: tuple[Check, ...]
    scenarios: tuple[Scenario, ...]
    pool_size: int | None
    solution: Changes

    @cached_property
    def checks(self) -> tuple[Check, ...]:
        """If doing nothing would pass the author's checks, one is added that it does not."""
        if any(each.demands_work for each in self.listed):
            return self.listed
        serves = any(scenario.requests for scenario in self.scenarios)
        if self.listed or serves:
            return (Same(same=Aspect.RESPONSES if serves else Aspect.OUTPUT), *self.listed)
        # The most lenient check that tells the solution from a script that only prints its lines.
        runs = (likely_run(self.program(scenario, self.solution)) for scenario in self.scenarios)
        uses_loop = any(line.callback is not Queue.SCRIPT for run in runs for line in run.trace.lines)
        return (Same(same=Aspect.PHASES if uses_loop else Aspect.QUEUES),)

    @property
    def share(self) -> float:
        return self.material.share / len(self.scenarios)

    def checks_in(self, scenario: Scenario) -> tuple[Check, ...]:
        return tuple(check for check in self.checks if not check.scenarios or scenario.name in check.scenarios)

    def bare_program(self, scenario: Scenario, changes: Changes) -> Program:
        """As real Node could run it."""
        pinned = {"UV_THREADPOOL_SIZE": str(self.pool_size)} if self.pool_size else {}
        return scenario.program(self.material.program, changes.files, {**changes.env, **pinned})

    def program(self, scenario: Scenario, changes: Changes) -> Program:
        program = self.bare_program(scenario, changes)
        needed = needed_files(self.material, scenario) | changes.files.keys()
        files = {name: text for name, text in program.files.items() if name in needed}
        program = replace(program, files=files, pool_size=self.pool_size, fuel=budgets.run_fuel(self.share))
        return self._fences.apply(program, frozenset(scenario.inputs))

    def reference(self, scenario: Scenario) -> Exploration:
        observer = Observer(self.checks_in(scenario))
        return explored(self.program(scenario, self.solution), budgets.code_search(self.share), observer)

    def run(self, changes: Changes, search: Search = search_afresh) -> Scorecard:
        """Visible scenarios go first, so that a failure is shown if it can be."""
        card, quote = Scorecard(self.checks), Quoter(self.material)
        pending = sorted(self.scenarios, key=lambda each: each.hidden)
        while pending and not card.cut_off:
            scenario = pending.pop(0)
            if not (checks := self.checks_in(scenario)) or card.faults.keys() >= set(checks):
                continue
            reference = self.reference(scenario)
            if any(cut_short(each.run) for each in reference.outcomes):
                card.doubt = "The simulator cannot finish this exercise's solution."
                continue
            evidence = Evidence(self.program(scenario, changes), reference, self._fences, quote)
            found = Judge(checks, evidence, self.program(scenario, self.solution), self.share).findings(search)
            for check, fault in found.faults.items():
                card.faults.setdefault(check, _told(check, fault, scenario, slipped=check in found.slipped))
            if found.doubt and not card.doubt:
                card.doubt = "A hidden scenario could not be judged." if scenario.hidden else found.doubt
            card.complete &= found.complete
            card.cut_off = found.gave_out and bool(pending)
        return card

    @cached_property
    def _fences(self) -> Fences:
        return Fences.around(self.material, counts_copies=any(isinstance(each, BytesCopied) for each in self.listed))


def _told(check: Check, fault: Feedback, scenario: Scenario, *, slipped: bool) -> Feedback:
    """Nothing that the answer can influence is taken from a hidden scenario, but for which checks fail."""
    if scenario.hidden:
        message = f"A goal is missed in a hidden scenario: {check.sentence}"
        return Feedback(Mark.FAIL, message, (_HIDDEN,), misconception=check.misconception)
    where = f" in the scenario \u201c{scenario.name}\u201d" if scenario.name else ""
    return replace(
        fault,
        details=(*fault.details, f"The goal that is missed{where}: {check.sentence}"),
        replay=fault.replay and replace(fault.replay, scenario=scenario.name),
        misconception=None if slipped else check.misconception or fault.misconception,
    )
