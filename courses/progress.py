"""How far a student has got. It is worked out from their submissions each time, and never stored."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import groupby

from django.db.models import Count, Q, QuerySet

from courses import publishing, revealing
from courses.lessons.units import Unit, unit_of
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
class UnitStanding:
    slug: str
    standings: list[Standing]

    @property
    def built_in(self) -> Unit | None:
        """It has the lesson."""
        return unit_of(self.slug, (standing.exercise.slug for standing in self.standings))

    @property
    def is_begun(self) -> bool:
        return any(standing.tally.attempts for standing in self.standings)

    @property
    def solved(self) -> int:
        return sum(standing.solved for standing in self.standings)

    @property
    def up_next(self) -> Standing | None:
        return up_next(self.standings)


def standings(course: Course, student: User) -> list[Standing]:
    own = student.submissions.filter(version__exercise__course=course)
    tallies = _tallies(own, revealing.unscored(student, course))
    exercises = publishing.offered(course)
    return [Standing(exercise, tallies.get(exercise.pk, Tally())) for exercise in exercises]


def up_next(standings: list[Standing]) -> Standing | None:
    return next((standing for standing in standings if not standing.solved), None)


def by_unit(standings: list[Standing]) -> list[UnitStanding]:
    return [UnitStanding(slug, list(own)) for slug, own in groupby(standings, lambda each: each.exercise.unit)]


def _tallies(submissions: QuerySet[Submission], unscored: Collection[int]) -> dict[int, Tally]:
    told = Q(variant__assigned=None) | ~Q(variant__assigned__in=unscored)
    rows = submissions.values_list("version__exercise").annotate(
        attempts=Count("pk", filter=Q(is_attempt=True)), passed=Count("pk", filter=Q(verdict__passed=True) & told)
    )
    return {key: Tally(*counts) for key, *counts in rows}
