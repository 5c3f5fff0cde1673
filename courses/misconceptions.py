"""What verdicts have named: counted over a class, and brought back to a student as practice."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Count, F, Min, Q, QuerySet

from courses.models import Course, Exercise, Mistake, User
from grader import Misconception


@dataclass(frozen=True)
class Revision:
    misconception: Misconception
    exercise: Exercise  # where it last came up
    times: int


def in_class(course: Course) -> list[tuple[Misconception, int]]:
    """How many people have shown each, commonest first."""
    counts = _mistakes(course).values_list("tag").annotate(people=Count("verdict__submission__student", distinct=True))
    return [(Misconception(tag), people) for tag, people in counts.order_by("-people", "tag")]


def to_revise(course: Course, student: User, exercises: Collection[Exercise]) -> list[Revision]:
    """Those shown in `exercises`, commonest first.

    One is put to rest when the student goes back to that exercise and passes a new variant with their first answer.
    """
    variants = student.variants.filter(version__exercise__course=course).values_list("version__exercise", "pk")
    at_first_try = variants.annotate(
        first=Min("submissions", filter=Q(submissions__is_attempt=True)),
        first_passed=Min("submissions", filter=Q(submissions__verdict__passed=True)),
    ).filter(first=F("first_passed"))
    mastered_at = {exercise: first for exercise, _, first, _ in at_first_try.order_by("first")}

    by_id = {exercise.pk: exercise for exercise in exercises}
    mistakes = _mistakes(course).filter(verdict__submission__student=student).order_by("verdict__submission_id")
    found: dict[str, Revision] = {}
    for tag, exercise, submission in mistakes.values_list(
        "tag", "verdict__submission__version__exercise", "verdict__submission"
    ):
        if exercise in by_id and submission > mastered_at.get(exercise, 0):
            found[tag] = Revision(Misconception(tag), by_id[exercise], found[tag].times + 1 if tag in found else 1)
    return sorted(found.values(), key=lambda revision: -revision.times)


def _mistakes(course: Course) -> QuerySet[Mistake]:
    """Of the verdicts that count, and with tags that the grader still knows."""
    return Mistake.objects.filter(
        verdict__submission__version__exercise__course=course,
        verdict__submission__verdict=F("verdict"),
        tag__in=[each.value for each in Misconception],
    )
