"""Tries an exercise out before students do."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from grader.answer import Answer, PartAnswer
from grader.answer_files import entries, part_answer
from grader.errors import AnswerError, ExerciseError, Problem
from grader.exercise import Exercise
from grader.fields import Reason
from grader.grading import grade
from grader.instance import Instance, Part, instantiate
from grader.layout import ALTERNATIVES, MANIFEST, SOLUTION, WRONG
from grader.real_node import compare_with_node
from grader.report import Report
from grader.text_files import subfolder
from grader.variant import make_variant
from grader.verdict import Mark, PartResult, Status
from simulator.program import Program

SAMPLES = 8

_EXPECTED = {ALTERNATIVES: Status.CORRECT, WRONG: Status.WRONG}


def verify(exercise: Exercise, node: Path | None = None, samples: int = SAMPLES) -> Report:
    """An exercise that varies is tried with the first `samples` seeds, until one has a problem.

    With `node`, the author's programs of the first variant are also run on it, outside any sandbox.
    """
    first = _verify_variant(exercise, 0, node)
    for seed in range(1, samples if exercise.varies and first.ok else 1):
        if problems := _verify_variant(exercise, seed, None).problems:
            found = tuple(replace(each, message=f"With seed {seed}: {each.message}") for each in problems)
            return Report(found, first.notes)
    return first


def _verify_variant(exercise: Exercise, seed: int, node: Path | None) -> Report:
    try:
        instance = instantiate(exercise, make_variant(exercise, seed))
    except ExerciseError as error:
        return Report(error.problems)
    report = Report(tuple(_strays(instance)))
    programs: dict[Program, str] = {}
    for part in instance.parts:
        spec, material = part.authored.spec, part.authored.material
        audit = spec.audit(material, part.question)
        examples, problems = _try_examples(instance, part)
        report += audit + Report(tuple(problems))
        programs |= {program: name for name, program in spec.programs(material, examples).items()}
    for program, name in programs.items():
        report += compare_with_node(node, name, program) if node else Report()
    return report


def _strays(instance: Instance) -> Iterator[Problem]:
    """Answers that belong to no part, and reasons that belong to no answer, which would never be tried."""
    wrong = {
        f"{part.authored.subfolder}/{entry}".lstrip("/")
        for part in instance.parts
        for entry in entries(subfolder(instance.files, WRONG + part.authored.subfolder))
    }
    for path in sorted(instance.reasons.keys() - wrong):
        yield Problem(MANIFEST, f"`wrong` gives a reason for {WRONG}/{path}, and there is no such answer.")
    ids = [part.id for part in instance.parts]
    for top in (SOLUTION, *_EXPECTED) if instance.has_parts else ():
        for entry in entries(subfolder(instance.files, top)):
            if entry not in ids:
                yield Problem(f"{top}/{entry}", f"Name this after a part: {', '.join(ids)}.")


def _try_examples(instance: Instance, part: Part) -> tuple[dict[str, PartAnswer], list[Problem]]:
    """Each file and each folder directly inside the part's alternatives/ and wrong/ is one answer."""
    examples, problems = {}, []
    for top, expected in _EXPECTED.items():
        folder = top + part.authored.subfolder
        files = subfolder(instance.files, folder)
        for entry in entries(files):
            name = f"{folder}/{entry}"
            try:
                answer = part_answer(part, files, entry)
                result = grade(replace(instance, parts=(part,)), Answer({part.id: answer})).parts[0]
            except AnswerError as error:
                problems.append(Problem(name, str(error)))
                continue
            examples[name] = answer
            if result.status is not expected:
                telling = min(result.feedback, key=lambda item: item.mark is not Mark.FAIL)
                said = " ".join((telling.message, *telling.details))
                problems.append(Problem(name, f"This answer should be {expected}, but is {result.status}: {said}"))
            elif top == WRONG and (reason := instance.reasons.get(name.removeprefix(f"{WRONG}/"))):
                problems += [Problem(name, message) for message in _departures(reason, result)]
    return examples, problems


def _departures(reason: Reason, result: PartResult) -> Iterator[str]:
    """How a wrong answer's verdict differs from what its author expects."""
    failures = [item for item in result.feedback if item.mark is Mark.FAIL]
    told = [" ".join((item.message, *item.details)) for item in failures]
    if not any(reason.told in each for each in told):
        yield f"It fails for another reason than “{reason.told}”: {' '.join(told)}"
    tags = sorted({item.misconception for item in failures if item.misconception})
    if reason.misconception and reason.misconception not in tags:
        yield f"Its verdict should name {reason.misconception}, but names {', '.join(tags) or 'no misconception'}."
