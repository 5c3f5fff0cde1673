"""Tries a code exercise's solution and starter, and some cheats, against its checks."""

import json
from collections.abc import Iterator
from dataclasses import replace

import simulator
from grader.checks.limits import Limit
from grader.checks.mechanisms import Forbids
from grader.checks.same import Same
from grader.errors import Problem
from grader.judging import Observer, is_settled
from grader.material import Access
from grader.outcomes import SEARCH_TOO_LARGE, cut_short, explored, is_served, likely_run, unfinished
from grader.report import Report
from grader.scenarios import Scenario
from grader.trial import Changes, Trial
from grader.verdict import Status
from simulator.results import Budget
from simulator.spans import exchanges

#: The solution and the starter must be this many times clear of a limit on time or on bytes buffered, and the solution
#: of that on work.
MARGIN = 3


def audit_trial(trial: Trial) -> Report:
    material, folder = trial.material, trial.material.solution_folder
    if problems := [problem for each in trial.scenarios for problem in _unfit(trial, each)]:
        return Report(tuple(problems[:1]))
    own = trial.run(trial.solution).result()
    if own.status is not Status.CORRECT:
        problems.append(Problem(folder, f"The solution does not pass its own checks: {own.feedback[0].message}"))
    starter = trial.run(Changes())
    if starter.result().status is not Status.WRONG:
        problems.append(Problem(material.program.entry, "The starter code must fail the checks, and does not."))
    if not problems:
        problems += _margins(trial)
    return Report(tuple(problems), tuple(_notes(trial)))


def _unfit(trial: Trial, scenario: Scenario) -> Iterator[Problem]:
    folder, reference = trial.material.solution_folder, trial.reference(scenario)
    program, likely = trial.program(scenario, trial.solution), reference.outcomes[0].run
    yield from unfinished(reference, folder)
    if likely.crash and not likely.stdout:
        yield Problem(folder, f"It crashes before it prints anything: {likely.crash}")
    answered = {each.sent.request for each in exchanges(likely.trace) if each.response}
    for request in (each for index, each in enumerate(program.requests) if index not in answered):
        yield Problem(folder, f"It never answers {request.method} {request.path}.")
    ends_well = not likely.stopped or is_served(likely)
    if ends_well and cut_short(simulator.simulate(replace(program, fuel=(program.fuel or 0) // MARGIN))):
        yield Problem(folder, "It takes over a third of the work that an answer may. Do less, or have fewer scenarios.")
    if reference.complete:
        return
    checks = trial.checks_in(scenario)
    longer = explored(program, Budget(), Observer(checks))
    for check in (each for each in checks if isinstance(each, Same)):
        known = {check.observe(each.run) for each in reference.outcomes}
        if not is_settled(check, reference) or any(
            not o.rare and check.observe(o.run) not in known for o in longer.outcomes
        ):
            advice = f"Make what `same: {check.same}` compares the same in every run, or remove some races."
            yield Problem(folder, f"{SEARCH_TOO_LARGE} {advice}")


def _margins(trial: Trial) -> Iterator[Problem]:
    for index, check in enumerate(trial.listed):
        if not (isinstance(check, Limit) and check.needs_margin):
            continue
        scenarios = [each for each in trial.scenarios if check in trial.checks_in(each)]
        solution, starter = (
            [likely_run(trial.program(each, changes)) for each in scenarios] for changes in (trial.solution, Changes())
        )
        if (worst := max(map(check.observe, solution))) * MARGIN > check.limit:
            message = f"The solution measures {worst:,.1f} {check.unit}. Allow at least {MARGIN} times that."
            yield trial.material.problem(("checks", index), message)
        elif check.limit < (worst := max(map(check.observe, starter))) < check.limit * MARGIN:
            message = (
                f"The starter measures {worst:,.1f} {check.unit}. It must miss the limit by {MARGIN} times, or meet it."
            )
            yield trial.material.problem(("checks", index), message)


def _notes(trial: Trial) -> Iterator[str]:
    likely = trial.reference(trial.scenarios[0]).outcomes[0].run
    if (likely.stopped and not is_served(likely)) or likely.crash:
        yield f"The solution ends with: {likely.stopped or likely.crash}"
    script = "".join(f"console.log({json.dumps(line.text)});" for line in likely.trace.lines) + "process.exit();"
    by_hand = dict.fromkeys(trial.material.files(Access.EDITABLE), script)
    if by_hand and trial.run(Changes(by_hand)).result().status is Status.CORRECT:
        yield "Printing the expected lines by hand passes these checks."
    for check in (each for each in trial.checks if isinstance(each, Forbids)):
        if not any(check.observe(likely_run(trial.program(each, Changes()))) for each in trial.scenarios):
            yield f"The starter does not use {' or '.join(check.forbids)}. Test the name with an answer in wrong/."
