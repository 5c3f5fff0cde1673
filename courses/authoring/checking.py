"""Tries a draft on the simulator. This runs the author's programs, so only a worker calls it."""

import json
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath

import grader
import simulator
from courses import jobs
from courses.authoring.findings import Findings, Key, Outcome, Races
from courses.models import Revision
from grader import budgets
from grader.layout import ALTERNATIVES, SOLUTION, WRONG
from grader.outcomes import explored

_MAX_PROGRAMS = 6
_MAX_OUTCOMES = 50
_MAX_LINES = 100
_MAX_LINE = 300
#: The kinds whose questions are about one schedule or one message, and not about what is printed.
_UNRACED = (grader.TransferQuestion, grader.TimelineQuestion)


def check(draft: Revision) -> None:
    findings = json.dumps(examine(draft.files).model_dump(), ensure_ascii=False)
    # An error's message can hold half of a surrogate pair, which UTF-8 cannot.
    jobs.move(draft, jobs.State.DONE, findings=findings.encode(errors="replace").decode())


def examine(files: Mapping[str, str]) -> Findings:
    misplaced = tuple(_misplaced(files))
    try:
        exercise = grader.Exercise.from_files(files)
        variant = grader.make_variant(exercise)
    except grader.ExerciseError as error:
        return Findings(problems=(*error.problems, *misplaced))
    report, parts = grader.verify(exercise), grader.instantiate(exercise, variant).parts
    problems, keys = [*report.problems, *misplaced], []
    try:
        keys = [key for part in parts if (key := _key(part))] if report.ok else []
    except grader.AnswerError:
        problems.append(grader.Problem("", "No one could hand in the right answer: it is too long, or is not text."))
    return Findings(
        problems=tuple(problems),
        notes=report.notes,
        variant=variant.to_json(),
        keys=keys,
        races=[_races(name, program) for program, name in _programs(parts).items()][:_MAX_PROGRAMS],
    )


def _misplaced(files: Mapping[str, str]) -> Iterator[grader.Problem]:
    """Files that would not come back from the folder form."""
    for name in files:
        path = PurePosixPath(name)
        if path.name.startswith("."):
            yield grader.Problem(name, "A file's name cannot start with a dot.")
        elif len(path.parts) > 1 and path.parts[0] not in (SOLUTION, ALTERNATIVES, WRONG):
            yield grader.Problem(name, f"Put it at the top, or in {SOLUTION}/, {ALTERNATIVES}/ or {WRONG}/.")
        elif any(str(folder) in files for folder in path.parents):
            yield grader.Problem(name, "A file and a folder cannot have the same name.")


def _key(part: grader.Part) -> Key | None:
    answer = grader.right_answer(part)
    lines = answer.text.splitlines()[:_MAX_LINES]
    asked = [blank for blank in part.question.blanks if answer.values(blank.id)]
    blanks = [(_label(part, blank), f"{', '.join(answer.values(blank.id))} {blank.unit}".strip()) for blank in asked]
    return Key(title=part.title, lines=[line[:_MAX_LINE] for line in lines], blanks=blanks) if lines or blanks else None


def _label(part: grader.Part, blank: grader.Blank) -> str:
    """A blank's own label may lean on where it stands in the student's page."""
    question = part.question
    if isinstance(question, grader.OutputsQuestion) and question.pairs:
        return next(f"`{pair.first}` against `{pair.second}`" for pair in question.pairs if pair.order == blank)
    for value in question.values if isinstance(question, grader.TransferQuestion) else ():
        if blank in (*value.receiver, *value.sender):
            return f"{value.id}, in the {'worker' if blank in value.receiver else 'main thread'}: `{blank.label}`"
    return blank.label


def _programs(parts: tuple[grader.Part, ...]) -> dict[simulator.Program, str]:
    raced = (part.authored for part in parts if not isinstance(part.question, _UNRACED))
    return {program: name for each in raced for name, program in each.spec.programs(each.material, {}).items()}


def _races(name: str, program: simulator.Program) -> Races:
    found = explored(program, budgets.program_search(1))
    outcomes = list(map(_outcome, found.outcomes[:_MAX_OUTCOMES]))
    return Races(name=name, outcomes=outcomes, omitted=len(found.outcomes) - len(outcomes), complete=found.complete)


def _outcome(outcome: simulator.Outcome) -> Outcome:
    run, lines = outcome.run, outcome.stdout.splitlines()
    return Outcome(
        lines=[line[:_MAX_LINE] for line in lines[:_MAX_LINES]],
        omitted=len(lines[_MAX_LINES:]),
        exit_code=run.exit_code,
        ending=str(run.stopped or run.crash or "")[:_MAX_LINE],
        rare=outcome.rare,
        explanation=outcome.explanation,
    )
