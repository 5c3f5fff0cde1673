"""Where a student stands in their assignments: what they may submit, and what they may be shown."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from courses.assignments import scoring
from courses.assignments.rulings import WHOLE
from courses.assignments.terms import Terms, TermsBook
from courses.models import (
    PENDING,
    WAITING_FOR_STAFF,
    AssignedExercise,
    Assignment,
    Counts,
    Enrolment,
    Reveal,
    Role,
    Submission,
    User,
)
from courses.prepared import prepared

_KNOWN_TERMS: ContextVar[dict[tuple[int, ...], tuple[Enrolment, TermsBook]]] = ContextVar("known_terms")


class Closed(StrEnum):
    NOT_OPEN = "This assignment has not opened yet."
    NOT_STARTED = "Start the assignment first."
    NOT_DRAWN = "This exercise is not among yours."
    SOLVED = "You already have full marks for this exercise."
    PAST_DUE = "The due time has passed."
    TIME_UP = "Your time is up."
    NO_ATTEMPTS = "You have used all your attempts."


class _Sent(NamedTuple):
    submitted_at: datetime
    is_attempt: bool
    state: str
    status: str | None
    score: float | None


@dataclass(frozen=True)
class AssignedStanding:
    """The one place where an assignment's terms are applied to a student's work on one exercise."""

    assigned: AssignedExercise
    terms: Terms
    sent: list[_Sent]
    at: datetime
    closed_for_everyone_at: datetime

    @property
    def attempts_used(self) -> int:
        return sum(each.is_attempt for each in self.sent)

    @property
    def attempts_left(self) -> int | None:
        limit = self.terms.attempt_limit
        return None if limit is None else max(limit - self.attempts_used, 0)

    @property
    def is_pending(self) -> bool:
        return any(each.state in PENDING for each in self.sent)

    @property
    def is_unmarked(self) -> bool:
        return any(each.status in WAITING_FOR_STAFF for each in self.sent)

    @cached_property
    def attempts(self) -> list[scoring.Attempt]:
        scored = (each for each in self.sent if each.status in scoring.SCORED_STATUSES)
        return [scoring.Attempt(each.submitted_at, each.score or 0) for each in scored]

    @property
    def score(self) -> float | None:
        """From 0 to 1, after the penalty or an override. A page asks `shows_score` first."""
        return self.terms.rulings.scores.get(self.assigned.pk, scoring.exercise_score(self.terms, self.attempts))

    @property
    def is_overridden(self) -> bool:
        return self.assigned.pk in self.terms.rulings.scores

    @property
    def is_left_out(self) -> bool:
        return self.terms.rulings.leaves_out(self.assigned.pk)

    @property
    def penalty(self) -> float:
        counted = scoring.counted(self.terms, self.attempts)
        return scoring.penalty(self.terms, counted.submitted_at) if counted else 0

    @property
    def is_visible(self) -> bool:
        return self.terms.has_opened(self.at) and not self.terms.must_start and self.assigned.pk in self.terms.weights

    @property
    def has_ended(self) -> bool:
        return self.at > self.terms.ends_at

    @property
    def closed(self) -> Closed | None:
        """Why no answer is taken."""
        if not self.terms.has_opened(self.at):
            return Closed.NOT_OPEN
        if not self.is_visible:
            return Closed.NOT_STARTED if self.terms.must_start else Closed.NOT_DRAWN
        if self._is_told_solved():
            return Closed.SOLVED
        if self.has_ended:
            return Closed.TIME_UP if self.terms.time_limit else Closed.PAST_DUE
        return Closed.NO_ATTEMPTS if self.attempts_left == 0 else None

    @property
    def is_over(self) -> bool:
        """An answer that is still being graded may yet give its attempt back."""
        closed = self.closed
        return self.has_ended or closed is Closed.SOLVED or (closed is Closed.NO_ATTEMPTS and not self.is_pending)

    @property
    def shows_score(self) -> bool:
        return self._has_come(self.terms.assignment.show_scores)

    @property
    def shows_feedback(self) -> bool:
        return self.shows_score and self._has_come(self.terms.assignment.show_feedback)

    @property
    def shows_solution(self) -> bool:
        return self.is_over and self.shows_feedback and self._has_come(self.terms.assignment.show_solutions)

    def _has_come(self, moment: str) -> bool:
        if moment == Reveal.FINISHED:
            return self.is_over
        if moment == Reveal.CLOSED:
            return self.at > self.closed_for_everyone_at
        return moment == Reveal.AT_ONCE

    def _is_told_solved(self) -> bool:
        """While scores are held back, closing at full marks would give one away."""
        if self.terms.assignment.show_scores != Reveal.AT_ONCE:
            return False
        in_time = sorted(each for each in self.attempts if each.submitted_at <= self.terms.closes_at)
        if self.terms.assignment.counts == Counts.LAST:
            in_time = [] if self.is_pending else in_time[-1:]
        return any(each.score == 1 for each in in_time)


@dataclass(frozen=True)
class AssignmentStanding:
    terms: Terms
    #: Those that the student may not see are among them.
    pool: list[AssignedStanding]
    at: datetime

    @property
    def assignment(self) -> Assignment:
        return self.terms.assignment

    @property
    def standings(self) -> list[AssignedStanding]:
        return [standing for standing in self.pool if standing.is_visible]

    @property
    def score(self) -> float | None:
        """From 0 to 1. None while any part of it is held back."""
        if not all(standing.shows_score for standing in self.standings or self.pool):
            return None
        return scoring.weighted(self.terms, {standing.assigned.pk: standing.score for standing in self.standings})

    @property
    def is_overridden(self) -> bool:
        return WHOLE in self.terms.rulings.scores

    @property
    def has_opened(self) -> bool:
        return self.terms.has_opened(self.at)

    @property
    def has_ended(self) -> bool:
        return self.at > self.terms.ends_at


def assigned_standings(student: User, which: Q) -> list[AssignedStanding]:
    """For the assigned exercises that match, which are of one course. The soonest due for the student comes first."""
    return _standings(student, list(_assigned(which)))


def standings_at(student: User, exercise_id: int) -> list[AssignedStanding]:
    """In every assignment that has the exercise, in that same order."""
    return _standings(student, _assigned_exercise(exercise_id))


def standing_in(student: User, assigned_id: int, at: datetime | None = None) -> AssignedStanding:
    [standing] = _standings(student, _assigned_by_id(assigned_id), at)
    return standing


def standing_by_slugs(person: Enrolment, assignment: str, exercise: str) -> AssignedStanding | None:
    rows = _assigned_by_slugs(person.course_id, assignment, exercise)
    return next(iter(_standings(person.user, rows, person=person)), None)


def assignments(person: Enrolment, slug: str | None = None) -> list[AssignmentStanding]:
    """Those of their course, or only the one named."""
    which = Q(assignment__course=person.course_id) & (Q(assignment__slug=slug) if slug else Q())
    grouped = groupby(assigned_standings(person.user, which), lambda standing: standing.assigned.assignment_id)
    pools = (list(standings) for _, standings in grouped)
    return [AssignmentStanding(pool[0].terms, pool, pool[0].at) for pool in pools]


@contextmanager
def reading_terms_once() -> Iterator[None]:
    """For a request that changes no terms, but needs a standing before, in and after its transaction."""
    token = _KNOWN_TERMS.set({})
    try:
        yield
    finally:
        _KNOWN_TERMS.reset(token)


def _standings(
    student: User, rows: list[AssignedExercise], at: datetime | None = None, person: Enrolment | None = None
) -> list[AssignedStanding]:
    if not rows:
        return []
    at, known = at or timezone.now(), _KNOWN_TERMS.get({})
    if (key := (student.pk, *(row.assignment_id for row in rows))) not in known:
        left = Enrolment(user=student, role=Role.STUDENT)  # staff who have left keep their submissions
        person = person or next(iter(_enrolment(student.pk, rows[0].assignment.course_id)), left)
        known[key] = person, TermsBook({row.assignment for row in rows}, only=person)
    person, book = known[key]
    sent = defaultdict(list)
    for assigned, *facts in _sent(student.pk, [row.pk for row in rows]):
        sent[assigned].append(_Sent._make(facts))
    standings = [
        AssignedStanding(
            row, book.of(row.assignment, person), sent[row.pk], at, book.closed_for_everyone_at(row.assignment)
        )
        for row in rows
    ]
    return sorted(standings, key=lambda each: (each.terms.due_at, each.assigned.assignment_id, each.assigned.position))


def _assigned(which: Q) -> QuerySet[AssignedExercise]:
    rows = AssignedExercise.objects.filter(which).select_related("assignment__course", "exercise", "version")
    return rows.defer("version__files")


@prepared
def _assigned_by_id(pk: int) -> QuerySet[AssignedExercise]:
    return _assigned(Q(pk=pk))


@prepared
def _assigned_exercise(exercise: int) -> QuerySet[AssignedExercise]:
    return _assigned(Q(exercise=exercise))


@prepared
def _assigned_by_slugs(course: int, assignment: str, exercise: str) -> QuerySet[AssignedExercise]:
    return _assigned(Q(assignment__course=course, assignment__slug=assignment, exercise__slug=exercise))


@prepared
def _enrolment(user: int, course: int) -> QuerySet[Enrolment]:
    return Enrolment.with_dropped.filter(user=user, course=course)


@prepared
def _sent(student: int, assigned: list[int]) -> Iterable[tuple[Any, ...]]:
    return Submission.objects.filter(student=student, variant__assigned__in=assigned).values_list(
        "variant__assigned", "submitted_at", "is_attempt", "state", "verdict__status", "verdict__score"
    )
