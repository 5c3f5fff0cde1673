"""The commonest wrong answers to an exercise."""

from dataclasses import dataclass, field
from typing import Any

import grader
from courses import fingerprints
from courses.insight.answers import of_class
from courses.models import Exercise

#: Only so many of the newest submissions are read.
SAMPLE = 1000


@dataclass
class WrongAnswer:
    """The newest of its kind stands for them all."""

    submission_id: int
    version_number: int
    answer: grader.PartAnswer
    stored_result: dict[str, Any]
    students: set[int] = field(default_factory=set)

    @property
    def result(self) -> grader.PartResult:
        return grader.Verdict.from_json({"parts": [self.stored_result]}).parts[0]

    @property
    def choices(self) -> str:
        return "\n".join(f"{blank}: {', '.join(self.answer.values(blank))}" for blank in self.answer.blanks)

    @property
    def fault(self) -> grader.Feedback | None:
        return next((item for item in self.result.feedback if item.mark is grader.Mark.FAIL), None)


def commonest(exercise: Exercise, count: int) -> list[WrongAnswer]:
    """By how many students gave each.

    Answers are alike if they say the same and were told the same, so a letter that means two things is two answers.
    """
    wrong = of_class(exercise.course).filter(version__exercise=exercise, verdict__score__lt=1).order_by("-pk")
    rows = wrong.values_list("pk", "student", "version__number", "answer", "verdict__result")[:SAMPLE]
    found: dict[object, WrongAnswer] = {}
    for pk, student, version, stored, verdict in rows:
        answer = grader.Answer.from_json(stored)
        for result in verdict["parts"]:
            if result["status"] == grader.Status.WRONG and (given := answer.part(result["part"])):
                told = frozenset(item["message"] for item in result["feedback"])
                key = version, result["part"], fingerprints.essence(given), told
                found.setdefault(key, WrongAnswer(pk, version, given, result)).students.add(student)
    return sorted(found.values(), key=lambda each: -len(each.students))[:count]
