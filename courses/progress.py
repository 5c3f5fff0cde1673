"""How far a student has got. It is worked out from their submissions each time, and never stored."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet

from courses import revealing
from courses.models import Course, Exercise, Submission, User


@dataclass(frozen=True)
class Tally:
    """Counts of one student's submissions to one exercise."""

    attempts: int = 0
    passed: int = 0


@dataclass(frozen=True)
class Standing:
    """In an exercise, whether it was assigned or practised."""

    exercise: Exercise
    tally: Tally

    @property
    def solved(self) -> bool:
        return self.tally.passed > 0


@dataclass(frozen=True)
class Topic:
    name: str
    standings: list[Standing]

    @property
    def solved(self) -> int:
        return sum(standing.solved for standing in self.standings)

    @property
    def up_next(self) -> Standing:
        return up_next(self.standings) or self.standings[0]


def standings(course: Course, student: User) -> list[Standing]:
    own = student.submissions.filter(version__exercise__course=course)
    tallies = _tallies(own, revealing.unscored(student, course))
    exercises = course.exercises.exclude(current=None).select_related("current").defer("current__files")
    return [Standing(exercise, tallies.get(exercise.pk, Tally())) for exercise in exercises]


def up_next(standings: list[Standing]) -> Standing | None:
    return next((standing for standing in standings if not standing.solved), None)


def topics(standings: list[Standing]) -> list[Topic]:
    """In the order in which the course first comes to each."""
    found: dict[str, list[Standing]] = {}
    for standing in standings:
        assert standing.exercise.current
        found.setdefault(standing.exercise.current.topic, []).append(standing)
    return [Topic(*each) for each in found.items()]


def _tallies(submissions: QuerySet[Submission], unscored: Collection[int]) -> dict[int, Tally]:
    told = Q(variant__assigned=None) | ~Q(variant__assigned__in=unscored)
    rows = submissions.values_list("version__exercise").annotate(
        attempts=Count("pk", filter=Q(is_attempt=True)), passed=Count("pk", filter=Q(verdict__passed=True) & told)
    )
    return {key: Tally(*counts) for key, *counts in rows}
