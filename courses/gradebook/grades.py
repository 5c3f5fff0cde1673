"""Students' grades in bulk, from the same terms and scoring as their own pages."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from courses.assignments import scoring
from courses.assignments.rulings import WHOLE
from courses.assignments.terms import Terms, TermsBook
from courses.models import (
    PENDING,
    WAITING_FOR_STAFF,
    AssignedExercise,
    Assignment,
    Enrolment,
    Submission,
)

Attempts = Mapping[int, Sequence[scoring.Attempt]]  # by `AssignedExercise` id


@dataclass(frozen=True)
class Grade:
    """One student's, in one assignment."""

    terms: Terms
    attempts: Attempts
    #: From 0 to 1. None if they are excused, or have handed in nothing and still may.
    score: float | None
    #: Some answer is being graded, or waits for a mark.
    is_waiting: bool

    @property
    def points(self) -> float | None:
        return None if self.score is None else round(self.score * self.terms.points, 2)

    @property
    def is_overridden(self) -> bool:
        return bool(self.terms.rulings.scores)

    @property
    def is_missing(self) -> bool:
        return self.score is not None and not (self.attempts or self.is_overridden or self.is_waiting)

    @property
    def is_late(self) -> bool:
        counted = (scoring.counted(self.terms, each) for each in self.attempts.values())
        return any(attempt and attempt.submitted_at > self.terms.due_at for attempt in counted)


@dataclass(frozen=True)
class Row:
    person: Enrolment
    grades: list[Grade]

    @property
    def total(self) -> float | None:
        """From 0 to 1, over the assignments that have a score."""
        scored = [(grade.score, grade.terms.points) for grade in self.grades if grade.score is not None]
        possible = sum(points for _, points in scored)
        return sum(score * points for score, points in scored) / possible if possible else None


class Gradebook:
    """However many students and assignments it has, it makes the same few queries."""

    def __init__(self, assignments: Sequence[Assignment], people: Sequence[Enrolment]) -> None:
        book, now = TermsBook(assignments), timezone.now()
        attempts, waiting = _handed_in(assignments, people)
        #: An assignment's terms for a student who has no extension or override.
        self.columns = [book.usual(assignment) for assignment in assignments]

        def grade(assignment: Assignment, person: Enrolment) -> Grade:
            key = person.user_id, assignment.pk
            return _grade(book.of(assignment, person), attempts.get(key, {}), now, is_waiting=key in waiting)

        self.rows = [Row(person, [grade(assignment, person) for assignment in assignments]) for person in people]


def _grade(terms: Terms, attempts: Attempts, now: datetime, is_waiting: bool) -> Grade:
    rulings = terms.rulings
    has_work = attempts or any(work is WHOLE or not rulings.leaves_out(work) for work in rulings.scores)
    has_score = (has_work or now > terms.ends_at) and not terms.is_excused
    return Grade(terms, attempts, scoring.assignment_score(terms, attempts) if has_score else None, is_waiting)


def _handed_in(
    assignments: Sequence[Assignment], people: Sequence[Enrolment]
) -> tuple[Mapping[tuple[int, int], Attempts], set[tuple[int, int]]]:
    """The attempts, and what is waiting, by student and assignment."""
    within = dict(AssignedExercise.objects.filter(assignment__in=assignments).values_list("pk", "assignment"))
    submissions = Submission.objects.filter(variant__student__in=[person.user_id for person in people]).order_by()
    submissions = submissions.filter(variant__assigned__in=within)
    attempts: dict[tuple[int, int], dict[int, list[scoring.Attempt]]] = defaultdict(lambda: defaultdict(list))
    waiting = set()
    for student, assigned, at, state, status, score in submissions.values_list(
        "student", "variant__assigned", "submitted_at", "state", "verdict__status", "verdict__score"
    ):
        if status in scoring.SCORED_STATUSES:
            attempts[student, within[assigned]][assigned].append(scoring.Attempt(at, score))
        if state in PENDING or status in WAITING_FOR_STAFF:
            waiting.add((student, within[assigned]))
    return attempts, waiting
