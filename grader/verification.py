"""Tries an exercise out before students do."""

from collections.abc import Iterator
from pathlib import Path

from grader.answer import Answer
from grader.errors import AnswerError, Problem
from grader.exercise import Exercise
from grader.grading import grade
from grader.material import ALTERNATIVES, WRONG, subfolder
from grader.real_node import compare_with_node
from grader.report import Report
from grader.verdict import Status

_EXPECTED = {ALTERNATIVES: Status.CORRECT, WRONG: Status.WRONG}


def verify(exercise: Exercise, node: Path | None = None) -> Report:
    """With `node`, the author's programs are also run on it, outside any sandbox."""
    problems: list[Problem] = []
    examples: dict[str, Answer] = {}
    for name, expected in _example_names(exercise):
        try:
            answer = _example(exercise, name)
            verdict = grade(exercise, answer)
        except AnswerError as error:
            problems.append(Problem(name, str(error)))
            continue
        examples[name] = answer
        if verdict.status is not expected:
            said = " ".join((verdict.feedback[0].message, *verdict.feedback[0].details))
            problems.append(Problem(name, f"This answer should be {expected}, but is {verdict.status}: {said}"))
    report = exercise.spec.audit(exercise.material) + Report(tuple(problems))
    if node is not None:
        for name, program in exercise.spec.programs(exercise.material, examples).items():
            report += compare_with_node(node, name, program)
    return report


def _example_names(exercise: Exercise) -> Iterator[tuple[str, Status]]:
    """Each file and each folder directly inside alternatives/ and wrong/ is one answer."""
    for folder, expected in _EXPECTED.items():
        for name in sorted({path.split("/")[0] for path in subfolder(exercise.files, folder)}):
            yield f"{folder}/{name}", expected


def _example(exercise: Exercise, name: str) -> Answer:
    if name in exercise.files:
        return exercise.spec.answer_from_file(exercise.material, name.split("/")[1], exercise.files[name])
    return exercise.spec.answer_from_folder(subfolder(exercise.files, name))
