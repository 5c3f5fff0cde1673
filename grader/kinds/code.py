"""code: the student edits the program, whose trace must agree with the solution's however Node schedules it."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from random import Random
from typing import ClassVar, Literal

from pydantic import Field

import simulator
from grader.answer import PartAnswer
from grader.blanks import Blank, Question
from grader.checks import Aspect, Same
from grader.errors import AnswerError, Problem
from grader.material import Access, Material, ShownFile
from grader.outcomes import SEARCH_TOO_LARGE, cut_short, explored, unfit_as_reference
from grader.quoting import Quoter
from grader.report import Report
from grader.spec import Spec
from grader.verdict import Feedback, Mark, PartResult, Replay, Status
from simulator.program import Program
from simulator.results import Exploration, Outcome, Possibility, StopReason
from simulator.trace import Queue

_SCRIPT_NAME = re.compile(r"[\w.-]+\.[cm]?js")
_FINEST = Same(same=Aspect.QUEUES)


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


@dataclass(frozen=True)
class ShownScenario:
    name: str  # empty for the one scenario of an exercise that names none
    entry: str
    env: Mapping[str, str]
    cores: int
    inputs: tuple[ShownFile, ...] = ()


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


class Code(Spec[CodeQuestion]):
    """The student writes or repairs the editable files."""

    kind: Literal["code"]
    checks: tuple[Same, ...] = Field(
        (), description="By default `same: phases`, or `same: queues` if the solution prints before the loop only."
    )

    question_type: ClassVar = CodeQuestion
    edits_files: ClassVar = True

    def ask(self, material: Material, chance: Random) -> CodeQuestion:
        program, check = material.program, self._strictest_check(_solution(material))
        scenario = ShownScenario("", program.entry, dict(program.env), program.cores)
        return CodeQuestion((ShownCheck(check.met.message, 1),), (scenario,))

    def program(self, material: Material, answer: PartAnswer, scenario: str) -> Program:
        return _program(material, answer)

    def run_scenarios(self, material: Material, answer: PartAnswer) -> tuple[ScenarioRun, ...]:
        run, quote = simulator.simulate(_program(material, answer)), Quoter(material, answer.files.values())
        stdout, stderr = quote.output(run.stdout.splitlines()), quote.output(run.stderr.splitlines())
        return (ScenarioRun("", stdout, stderr, run.exit_code, quote.ending(run), run.duration / 1e6, Replay()),)

    def problems(self, material: Material) -> Iterator[Problem]:
        if not material.files(Access.EDITABLE):
            yield material.problem(("files",), "Leave at least one file editable.")
        if not material.solution:
            yield Problem(material.solution_folder, "A code exercise needs this folder, with the files that solve it.")
        for name in material.solution:
            if not _may_write(material, name):
                yield Problem(
                    f"{material.solution_folder}{name}", "A solution can only replace editable files and add scripts."
                )

    def answer_from_file(self, material: Material, name: str, text: str) -> PartAnswer:
        editable = list(material.files(Access.EDITABLE))
        if name not in editable:
            if not _SCRIPT_NAME.fullmatch(f"answer{PurePosixPath(name).suffix.lower()}"):
                raise AnswerError("The answer to this exercise is a .js file or a folder.")
            if material.program.entry not in editable and len(editable) > 1:
                raise AnswerError(f"Name the file after the one it replaces: {', '.join(editable)}.")
            name = material.program.entry if material.program.entry in editable else editable[0]
        return PartAnswer(files={name: text})

    def answer_from_folder(self, material: Material, files: Mapping[str, str]) -> PartAnswer:
        return PartAnswer(files=files)

    def check_answer(self, material: Material, question: CodeQuestion, answer: PartAnswer) -> None:
        editable = material.files(Access.EDITABLE)
        if not editable.keys() & (answer.files or {}).keys():
            raise AnswerError(f"The answer holds none of the files to edit: {', '.join(editable)}.")

    def grade(self, material: Material, question: CodeQuestion, answer: PartAnswer) -> PartResult:
        verdict = self._judge(material, answer)
        unchanged = material.files(Access.READ_ONLY).items()
        ignored = [
            Feedback(Mark.NOTE, f"Your {name} was left out: an answer can only change editable files and add scripts.")
            for name, text in (answer.files or {}).items()
            if not _may_write(material, name) and (name, text) not in unchanged
        ]
        return replace(verdict, feedback=(*verdict.feedback, *ignored))

    def audit(self, material: Material, question: CodeQuestion) -> Report:
        solution, folder = _solution(material), material.solution_folder
        if problems := list(unfit_as_reference(solution, folder)):
            return Report(tuple(problems))
        likely = solution.outcomes[0].run
        if likely.crash and not likely.stdout:
            problems.append(Problem(folder, f"It crashes before it prints anything: {likely.crash}"))
        if self._judge(material, PartAnswer(files=material.solution)).status is not Status.CORRECT:
            problems.append(Problem(folder, "The solution does not pass its own checks."))
        if self._judge(material, PartAnswer(files={})).status is not Status.WRONG:
            problems.append(Problem(material.program.entry, "The starter code must fail the checks, and does not."))

        notes = [f"The solution ends with: {likely.stopped or likely.crash}"] if likely.stopped or likely.crash else []
        script = "".join(f"console.log({json.dumps(line.text)});" for line in likely.trace.lines) + "process.exit();"
        if (
            self._judge(material, PartAnswer(files=dict.fromkeys(material.files(Access.EDITABLE), script))).status
            is Status.CORRECT
        ):
            notes.append("Printing the expected lines by hand passes these checks.")
        return Report(tuple(problems), tuple(notes))

    def programs(self, material: Material, examples: Mapping[str, PartAnswer]) -> dict[str, Program]:
        answers = {
            material.program.entry: PartAnswer(files={}),
            material.solution_folder: PartAnswer(files=material.solution),
        }
        return {name: _program(material, answer) for name, answer in {**answers, **examples}.items()}

    def _judge(self, material: Material, answer: PartAnswer) -> PartResult:
        solution, program = _solution(material), _program(material, answer)
        quote = Quoter(material, [*(answer.files or {}).values(), *(each.stdout for each in solution.outcomes)])
        if any(cut_short(each.run) for each in solution.outcomes):
            return PartResult.cannot_tell("The simulator cannot finish this exercise's solution.")
        check = self._strictest_check(solution)

        # Most wrong answers fail on the likely schedule, and an endless one is too costly to run again.
        likely = Outcome(simulator.simulate(program), rare=False, explanation=())
        if verdict := _fault(material, check, [likely], quote):
            return verdict
        exploration = simulator.explore(program, rare=False, distinguish=check.signature)
        if verdict := _fault(material, check, [each for each in exploration.outcomes if not each.rare], quote):
            return verdict
        if exploration.ordinary_complete:
            return PartResult.scored(1, check.met)
        note = Feedback(Mark.NOTE, f"{SEARCH_TOO_LARGE} It was right in the {exploration.schedules} that were tried.")
        return PartResult.scored(1, check.met, note, complete=False)

    def _strictest_check(self, solution: Exploration) -> Same:
        if self.checks:
            return max(self.checks, key=lambda check: list(Aspect).index(check.same))
        # The most lenient check that tells the solution from a script that only prints its lines.
        uses_loop = all(
            any(line.callback is not Queue.SCRIPT for line in each.run.trace.lines) for each in solution.outcomes
        )
        return Same(same=Aspect.PHASES if uses_loop else Aspect.QUEUES)


def _may_write(material: Material, name: str) -> bool:
    """A new script must not share a protected file's stem: `require("./data")` prefers data.js to data.json."""
    if name in material.access:
        return material.access[name] is Access.EDITABLE
    protected = {PurePosixPath(each).stem for each in material.files(Access.READ_ONLY, Access.HIDDEN)}
    return bool(_SCRIPT_NAME.fullmatch(name)) and PurePosixPath(name).stem not in protected


def _with_files(material: Material, files: Mapping[str, str]) -> Program:
    return replace(material.program, files={**material.program.files, **files})


def _program(material: Material, answer: PartAnswer) -> Program:
    return _with_files(
        material, {name: text for name, text in (answer.files or {}).items() if _may_write(material, name)}
    )


def _solution(material: Material) -> Exploration:
    return explored(_with_files(material, material.solution), _FINEST.signature)


def _fault(material: Material, check: Same, outcomes: list[Outcome], quote: Quoter) -> PartResult | None:
    """The verdict on the first outcome that is surely not the solution's, or else on one that may not be."""
    solution = _solution(material)
    references = [each.run for each in solution.outcomes]
    allowed = set(map(check.signature, references))
    doubt = None
    for outcome in outcomes:
        run, signature = outcome.run, check.signature(outcome.run)
        if signature in allowed:
            continue
        if run.stopped and run.stopped.reason is StopReason.UNSUPPORTED:
            doubt = PartResult.cannot_tell(f"{quote.ending(run)}")
            continue
        if not solution.complete and not cut_short(run):
            lines = [text for text, _ in signature.lines if text]
            match = simulator.find_output(_with_files(material, material.solution), lines)
            if check.signature(match.closest.run) == signature:
                continue
            if match.possible is not Possibility.NO:
                doubt = PartResult.cannot_tell(" ".join(filter(None, [SEARCH_TOO_LARGE, quote.ending(run)])))
                continue
        return PartResult.scored(0, check.difference(outcome, references, quote))
    return doubt
