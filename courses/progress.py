"""How far a student has got in a course."""

from dataclasses import dataclass

from django.db.models import Count, Q

import grader
from courses.models import Course, Exercise, Submission, User

_SOLVED = Q(verdict__status=grader.Status.CORRECT)
#: Neither our failure nor an undecided verdict is an attempt.
_ATTEMPT = _SOLVED | Q(verdict__status=grader.Status.WRONG)


@dataclass(frozen=True)
class Standing:
    exercise: Exercise
    attempts: int = 0
    solved: bool = False


def standings(course: Course, student: User) -> list[Standing]:
    counts = (
        Submission.objects.filter(_ATTEMPT, student=student, version__exercise__course=course)
        .values_list("version__exercise")
        .annotate(Count("pk"), solved=Count("pk", filter=_SOLVED))
    )
    by_exercise = {exercise: (attempts, solved > 0) for exercise, attempts, solved in counts}
    exercises = course.exercises.exclude(current=None).select_related("current").defer("current__files")
    return [Standing(exercise, *by_exercise.get(exercise.pk, ())) for exercise in exercises]


def up_next(standings: list[Standing]) -> Standing | None:
    return next((standing for standing in standings if not standing.solved), None)
