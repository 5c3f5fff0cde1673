"""code: the student edits the program, whose traces must pass the checks however Node schedules it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from random import Random
from typing import ClassVar, Literal

from pydantic import Field

import simulator
from grader.answer import PartAnswer
from grader.answer_yaml import YAML_SUFFIXES, answer_from_yaml
from grader.blanks import Blank, Entry, Question
from grader.checks import AnyCheck
from grader.errors import AnswerError, Problem
from grader.exchanges import summaries
from grader.fences import GUARD
from grader.fields import Slug
from grader.material import Access, Material, ShownFile
from grader.outcomes import MS, explored, is_served
from grader.quoting import Quoter
from grader.report import Report
from grader.requests import Requests, ShownRequest
from grader.scenarios import DEFAULT, MAX_SCENARIOS, Scenario, scenario_problems
from grader.spec import Spec
from grader.trial import Changes, Trial
from grader.trial_audit import audit_trial
from grader.verdict import Feedback, Mark, PartResult, Replay
from simulator.program import MAX_POOL_SIZE, SCRIPT_SUFFIXES, Program

#: In a folder of files, this one holds the env values.
ANSWER_FILE = "answer.yaml"

_SCRIPT_NAME = re.compile(r"[\w.-]+\.[cm]?js")
_MAX_ENV_VALUE = 200


@dataclass(frozen=True)
class OpenValue:
    """An environment variable that the student may set. The blank's id is "env." and the name."""

    name: str
    starter: str
    blank: Blank


@dataclass(frozen=True)
class ShownCheck:
    sentence: str
    weight: float
    met_by_starter: bool = False  # then it earns nothing by itself, but breaking it costs its weight


@dataclass(frozen=True)
class ShownScenario:
    name: str  # empty for the one scenario of an exercise that names none
    entry: str
    env: Mapping[str, str]
    cores: int
    inputs: tuple[ShownFile, ...] = ()
    requests: tuple[ShownRequest, ...] = ()


@dataclass(frozen=True)
class CodeQuestion(Question):
    """The files to edit are in `Part.program`. There may be none, if only env values are open."""

    kind: ClassVar[str] = "code"

    checks: tuple[ShownCheck, ...]
    scenarios: tuple[ShownScenario, ...]  # the visible ones
    hidden_scenarios: int = 0
    env: tuple[OpenValue, ...] = ()
    pool_size: int | None = None  # if it is pinned

    @property
    def blanks(self) -> tuple[Blank, ...]:
        return tuple(value.blank for value in self.env)


@dataclass(frozen=True)
class ScenarioRun:
    """What an answer did in a visible scenario. All of it may be shown."""

    scenario: str
    stdout: tuple[str, ...]
    stderr: tuple[str, ...]
    exit_code: int | None  # None if it was stopped
    ending: str | None  # the limit or the uncaught error that ended it
    duration_ms: float
    replay: Replay
    responses: tuple[str, ...] = ()  # a sentence for each request that was sent


class Code(Spec[CodeQuestion]):
    """The student writes or repairs the editable files, or sets env values."""

    kind: Literal["code"]
    checks: tuple[AnyCheck, ...] = Field((), max_length=20, description="By default, `same: phases` or `same: queues`.")
    scenarios: tuple[Scenario, ...] = Field((), max_length=MAX_SCENARIOS, description="A check must hold in each.")
    requests: Requests = Field((), description="What simulated clients send, once the program listens.")
    open_env: tuple[Slug, ...] = Field((), max_length=10, description="The variables that the student may set.")
    pool_size: int | None = Field(None, ge=1, le=MAX_POOL_SIZE, description="Pins the pool, whatever the program sets.")

    question_type: ClassVar = CodeQuestion
    edits_files: ClassVar = True
    searches: ClassVar = True

    def problems(self, material: Material) -> Iterator[Problem]:
        if not (material.files(Access.EDITABLE) or self.open_env):
            yield material.problem(("files",), "Leave at least one file editable, or give `open_env`.")
        for name in material.files(Access.HIDDEN):
            if not name.endswith(SCRIPT_SUFFIXES):
                message = "Nothing can read a hidden file here. Put the data in a hidden script or scenario."
                yield material.problem(("files", name), message)
        if self.pool_size and "UV_THREADPOOL_SIZE" in self.open_env:
            yield material.problem(("pool_size",), "A pinned pool ignores the UV_THREADPOOL_SIZE that you have opened.")
        yield from scenario_problems(material, self.scenarios, self.open_env)
        for index, check in enumerate(self.checks):
            if unknown := set(check.scenarios) - {each.name for each in self.scenarios}:
                yield material.problem(("checks", index, "scenarios"), f"There is no scenario named {min(unknown)!r}.")
            if check in self.checks[:index]:
                yield material.problem(("checks", index), "This check is given twice.")
            if check.is_about_requests:
                yield from self._route_problems(material, index)
        yield from self._solution_problems(material)

    def ask(self, material: Material, chance: Random) -> CodeQuestion:
        trial, program = self._trial(material), material.program
        failed = trial.run(Changes(), explored).unmet
        checks = tuple(ShownCheck(check.sentence, check.weight, check not in failed) for check in trial.checks)
        env = tuple(
            OpenValue(name, program.env.get(name, ""), Blank(f"env.{name}", name, Entry.TEXT)) for name in self.open_env
        )
        visible = tuple(_shown(each, program) for each in trial.scenarios if not each.hidden)
        return CodeQuestion(checks, visible, len(trial.scenarios) - len(visible), env, self.pool_size)

    def answer_from_file(self, material: Material, name: str, text: str) -> PartAnswer:
        editable, suffix = list(material.files(Access.EDITABLE)), PurePosixPath(name).suffix.lower()
        if name not in editable:
            if suffix in YAML_SUFFIXES:
                return answer_from_yaml(name, text)
            if not editable:
                raise AnswerError("The answer to this exercise is a YAML file of `env` values.")
            if suffix not in SCRIPT_SUFFIXES:
                raise AnswerError("The answer to this exercise is a .js file or a folder.")
            if material.program.entry not in editable and len(editable) > 1:
                raise AnswerError(f"Name the file after the one it replaces: {', '.join(editable)}.")
            name = material.program.entry if material.program.entry in editable else editable[0]
        return PartAnswer(files={name: text})

    def answer_from_folder(self, material: Material, files: Mapping[str, str]) -> PartAnswer:
        base = answer_from_yaml(ANSWER_FILE, files[ANSWER_FILE]) if ANSWER_FILE in files else PartAnswer()
        return replace(
            base, files={name: text for name, text in {**base.files, **files}.items() if name != ANSWER_FILE}
        )

    def check_answer(self, material: Material, question: CodeQuestion, answer: PartAnswer) -> None:
        editable, values = material.files(Access.EDITABLE), self._changes(material, answer).env
        if any(len(value) > _MAX_ENV_VALUE for value in values.values()):
            raise AnswerError(f"An env value can have at most {_MAX_ENV_VALUE} characters.")
        if not (editable or values):
            raise AnswerError(f"Give a value for {' or '.join(self.open_env)}.")
        if not (values or editable.keys() & answer.files.keys()):
            raise AnswerError(f"The answer holds none of the files to edit: {', '.join(editable)}.")

    def grade(self, material: Material, question: CodeQuestion, answer: PartAnswer) -> PartResult:
        free = {check.sentence for check in question.checks if check.met_by_starter}
        result = self._trial(material).run(self._changes(material, answer)).result(free)
        unchanged = material.files(Access.READ_ONLY).items()
        ignored = [
            Feedback(Mark.NOTE, f"Your {name} was left out: an answer can only change editable files and add scripts.")
            for name, text in answer.files.items()
            if not _may_write(material, name) and (name, text) not in unchanged
        ]
        return replace(result, feedback=(*result.feedback, *ignored))

    def run_scenarios(self, material: Material, answer: PartAnswer) -> tuple[ScenarioRun, ...]:
        trial, quote, runs = self._trial(material), Quoter(material), []
        for scenario in (each for each in trial.scenarios if not each.hidden):
            run = simulator.simulate(trial.program(scenario, self._changes(material, answer)))
            output = quote.output(run.stdout.splitlines()), quote.errors(run.stderr)
            ending = None if is_served(run) else quote.ending(run)
            duration, replay = round(run.duration / MS, 3), Replay(scenario=scenario.name)
            runs.append(
                ScenarioRun(scenario.name, *output, run.exit_code, ending, duration, replay, summaries(run, quote))
            )
        return tuple(runs)

    def program(self, material: Material, answer: PartAnswer, scenario: str) -> Program:
        trial = self._trial(material)
        visible = {each.name: each for each in trial.scenarios if not each.hidden}
        if scenario not in visible:
            raise AnswerError("There is no such scenario to show.")
        return trial.program(visible[scenario], self._changes(material, answer))

    def right_answer(self, material: Material, question: CodeQuestion) -> PartAnswer:
        return self.answer_from_folder(material, material.solution)

    def audit(self, material: Material, question: CodeQuestion) -> Report:
        return audit_trial(self._trial(material))

    def programs(self, material: Material, examples: Mapping[str, PartAnswer]) -> dict[str, Program]:
        trial = self._trial(material)
        answers = {material.program.entry: Changes(), material.solution_folder: trial.solution}
        answers |= {name: self._changes(material, answer) for name, answer in examples.items()}
        return {
            f"{name}{scenario.name and f' in {scenario.name}'}": trial.bare_program(scenario, changes)
            for name, changes in answers.items()
            for scenario in (trial.scenarios if changes is trial.solution else trial.scenarios[:1])
        }

    def _trial(self, material: Material) -> Trial:
        solution = self._changes(material, self.answer_from_folder(material, material.solution))
        return Trial(material, self.checks, self._scenarios(), self.pool_size, solution)

    def _scenarios(self) -> tuple[Scenario, ...]:
        listed = self.scenarios or (DEFAULT,)
        return tuple(each.model_copy(update={"requests": each.requests or self.requests}) for each in listed)

    def _route_problems(self, material: Material, index: int) -> Iterator[Problem]:
        check = self.checks[index]
        scenarios = (each for each in self._scenarios() if not check.scenarios or each.name in check.scenarios)
        if not any(check.covers_route(each.request) for scenario in scenarios for each in scenario.requests):
            route = "" if check.of == "*" else f" for {check.of}"
            yield material.problem(("checks", index), f"No request{route} is sent. List one under `requests`.")
        if check.thread:
            yield material.problem(("checks", index, "thread"), "Clients are outside the program, on no thread of it.")

    def _changes(self, material: Material, answer: PartAnswer) -> Changes:
        files = {name: text for name, text in answer.files.items() if _may_write(material, name)}
        return Changes(files, {name: value for name in self.open_env if (value := answer.value(f"env.{name}"))})

    def _solution_problems(self, material: Material) -> Iterator[Problem]:
        folder = material.solution_folder
        if not material.solution:
            yield Problem(folder, "A code exercise needs this folder, with the files that solve it.")
        try:
            solution = self.answer_from_folder(material, material.solution)
        except AnswerError as error:
            yield Problem(folder, str(error))
            return
        for name in solution.files:
            if not _may_write(material, name):
                yield Problem(folder + name, "A solution can only replace editable files and add scripts.")
        for blank in solution.blanks.keys() - {f"env.{name}" for name in self.open_env}:
            yield Problem(folder + ANSWER_FILE, "A solution can only set the values in `open_env`.", blank)


def _shown(scenario: Scenario, base: Program) -> ShownScenario:
    program = scenario.program(base, {}, {})
    inputs = tuple(ShownFile(name, text, editable=False) for name, text in scenario.inputs.items())
    requests = tuple(map(ShownRequest.of, program.requests))
    return ShownScenario(scenario.name, program.entry, dict(program.env), program.cores, inputs, requests)


def _may_write(material: Material, name: str) -> bool:
    """Where no file is editable, none can be added either."""
    if name in material.access:
        return material.access[name] is Access.EDITABLE
    return bool(_SCRIPT_NAME.fullmatch(name) and name != GUARD and material.files(Access.EDITABLE))
