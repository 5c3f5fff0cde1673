"""How far a student has got. It is worked out from their submissions each time, and never stored."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from itertools import groupby

from django.db.models import Count, F, Max, Q, QuerySet
from django.utils import timezone

from courses.models import (
    PENDING,
    WAITING_FOR_STAFF,
    AssignedExercise,
    Assignment,
    Course,
    Exercise,
    Submission,
    User,
)


@dataclass(frozen=True)
class Tally:
    """Counts of one student's submissions to one exercise, and the best score among them."""

    attempts: int = 0
    pending: int = 0
    unmarked: int = 0
    passed: int = 0
    best: float | None = None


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


class Closed(StrEnum):
    SOLVED = "You already have full marks for this exercise."
    PAST_DUE = "The due time has passed."
    NO_ATTEMPTS = "You have used all your attempts."


@dataclass(frozen=True)
class AssignedStanding:
    """The one place where an assignment's terms are applied to a student."""

    assigned: AssignedExercise
    tally: Tally
    at: datetime

    @property
    def attempts_left(self) -> int | None:
        limit = self.assigned.assignment.attempt_limit
        return None if limit is None else max(limit - self.tally.attempts, 0)

    @property
    def is_past_due(self) -> bool:
        return self.at > self.assigned.assignment.due_at

    @property
    def closed(self) -> Closed | None:
        """Why no answer is taken."""
        if self.tally.best == 1:
            return Closed.SOLVED
        if self.is_past_due:
            return Closed.PAST_DUE
        return Closed.NO_ATTEMPTS if self.attempts_left == 0 else None

    @property
    def is_over(self) -> bool:
        """An answer that is still being graded may yet give its attempt back."""
        return self.closed is not None and not (self.closed is Closed.NO_ATTEMPTS and self.tally.pending)


@dataclass(frozen=True)
class AssignmentStanding:
    assignment: Assignment
    standings: list[AssignedStanding]

    @property
    def points(self) -> int:
        return sum(standing.assigned.weight for standing in self.standings)

    @property
    def score(self) -> float:
        """From 0 to 1. Each exercise gives its best attempt."""
        return sum((each.tally.best or 0) * each.assigned.weight for each in self.standings) / (self.points or 1)

    @property
    def is_past_due(self) -> bool:
        return all(standing.is_past_due for standing in self.standings)


def standings(course: Course, student: User) -> list[Standing]:
    tallies = _tallies(student.submissions.filter(version__exercise__course=course), by="version__exercise")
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


def assigned_standings(student: User, which: Q, at: datetime | None = None) -> list[AssignedStanding]:
    """For the assigned exercises that match, soonest due first. A withdrawn one does not count."""
    assigned = AssignedExercise.objects.filter(which).exclude(exercise__current=None)
    in_time = student.submissions.filter(
        variant__assigned__in=assigned, submitted_at__lte=F("variant__assigned__assignment__due_at")
    )
    tallies, at = _tallies(in_time, by="variant__assigned"), at or timezone.now()
    rows = assigned.select_related("assignment__course", "exercise__current").defer("exercise__current__files")
    rows = rows.order_by("assignment__due_at", "assignment_id", "position")
    return [AssignedStanding(each, tallies.get(each.pk, Tally()), at) for each in rows]


def assignments(student: User, which: Q) -> list[AssignmentStanding]:
    grouped = groupby(assigned_standings(student, which), lambda standing: standing.assigned.assignment)
    return [AssignmentStanding(assignment, list(standings)) for assignment, standings in grouped]


def at_stake(student: User, exercise: Exercise) -> AssignedExercise | None:
    """Where the student still has a graded attempt at this exercise."""
    return next((each.assigned for each in assigned_standings(student, Q(exercise=exercise)) if not each.is_over), None)


def _tallies(submissions: QuerySet[Submission], by: str) -> dict[int, Tally]:
    rows = submissions.values_list(by).annotate(
        attempts=Count("pk", filter=Q(is_attempt=True)),
        pending=Count("pk", filter=Q(state__in=PENDING)),
        unmarked=Count("pk", filter=Q(verdict__status__in=WAITING_FOR_STAFF)),
        passed=Count("pk", filter=Q(verdict__passed=True)),
        best=Max("verdict__score"),
    )
    return {key: Tally(*counts) for key, *counts in rows}
