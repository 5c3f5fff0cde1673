"""An assignment's settings as they apply to one student, after extensions and their own start."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet

from courses.assignments.rulings import WHOLE, Rulings, RulingsBook
from courses.models import AssignedExercise, Assignment, Enrolment, Extension, Sitting
from courses.prepared import prepared


@dataclass(frozen=True)
class Terms:
    assignment: Assignment
    opens_at: datetime | None
    due_at: datetime
    closes_at: datetime
    attempt_limit: int | None
    time_multiplier: float
    #: Of the student's exercises, by `AssignedExercise` id and in order. Empty until a draw has been made.
    weights: Mapping[int, int]
    #: What the assignment is out of. It is the same for everyone.
    points: float
    started_at: datetime | None = None
    rulings: Rulings = field(default_factory=Rulings)

    @property
    def counted_weights(self) -> Mapping[int, int]:
        """Without the exercises that are void or excused. The others make up their points."""
        if not self.rulings:
            return self.weights
        return {assigned: weight for assigned, weight in self.weights.items() if not self.rulings.leaves_out(assigned)}

    @property
    def is_excused(self) -> bool:
        """From the whole assignment, or from everything in it that counts."""
        nothing_left = any(self.weights.values()) and not any(self.counted_weights.values())
        return WHOLE in self.rulings.excused or (nothing_left and WHOLE not in self.rulings.scores)

    @property
    def time_limit(self) -> timedelta | None:
        minutes = self.assignment.time_limit
        return timedelta(minutes=minutes * self.time_multiplier) if minutes else None

    @property
    def minutes(self) -> int:
        """The time limit, for pages."""
        return (self.time_limit or timedelta()) // timedelta(minutes=1)

    @property
    def ends_at(self) -> datetime:
        """The last moment at which an answer is taken."""
        if self.started_at and self.time_limit:
            return min(self.started_at + self.time_limit, self.closes_at)
        return self.closes_at

    @property
    def must_start(self) -> bool:
        return self.assignment.needs_start and not self.started_at

    def has_opened(self, at: datetime) -> bool:
        return not self.opens_at or at >= self.opens_at


class TermsBook:
    """Everyone's terms for some assignments of one course, or with `only` one person's. It makes four queries."""

    def __init__(self, assignments: Iterable[Assignment], only: Enrolment | None = None) -> None:
        found = {assignment.pk: assignment for assignment in assignments}
        weights: dict[int, dict[int, int]] = defaultdict(dict)
        for assignment, assigned, weight in _weights(list(found)):
            weights[assignment][assigned] = weight
        self._weights = weights
        self._rulings = RulingsBook(found, only.user_id if only else None)
        self._usual = {
            pk: replace(_usual(assignment, weights[pk]), rulings=self._rulings.of(pk, None))
            for pk, assignment in found.items()
        }

        self._extensions: dict[tuple[int | None, int | None, int | None], list[Extension]] = defaultdict(list)
        for each in _extensions(list(found), list({assignment.course_id for assignment in found.values()})):
            self._extensions[each.assignment_id, each.student_id, each.section_id].append(each)

        self._sittings = {
            (assignment, student): (started_at, drawn)
            for assignment, student, started_at, drawn in _sittings(list(found), only.user_id if only else None)
        }

    def usual(self, assignment: Assignment) -> Terms:
        """For a student who has no extension and has not started."""
        return self._usual[assignment.pk]

    def of(self, assignment: Assignment, person: Enrolment) -> Terms:
        terms = self._usual[assignment.pk]
        whose = ((None, person.section_id), (person.user_id, None))
        if extensions := [
            each
            for student, section in whose
            for scope in (None, assignment.pk)
            for each in self._extensions.get((scope, student, section), ())
        ]:
            terms = _extended(terms, extensions)
        if (rulings := self._rulings.of(assignment.pk, person.user_id)) is not terms.rulings:
            terms = replace(terms, rulings=rulings)
        if sitting := self._sittings.get((assignment.pk, person.user_id)):
            started_at, drawn = sitting
            dealt = {pk: weight for pk, weight in self._weights[assignment.pk].items() if not drawn or pk in drawn}
            terms = replace(terms, started_at=started_at, weights=dealt)
        return replace(terms, opens_at=None) if person.is_staff else terms  # so that they can try it first

    def closed_for_everyone_at(self, assignment: Assignment) -> datetime:
        granted = [each for (scope, *_), rows in self._extensions.items() if scope == assignment.pk for each in rows]
        return _extended(self._usual[assignment.pk], granted).closes_at


def terms_of(assignment: Assignment, person: Enrolment) -> Terms:
    return TermsBook([assignment], only=person).of(assignment, person)


@prepared
def _weights(assignments: list[int]) -> Iterable[tuple[int, int, int]]:
    return AssignedExercise.objects.filter(assignment__in=assignments).values_list("assignment", "pk", "weight")


@prepared
def _extensions(assignments: list[int], courses: list[int]) -> QuerySet[Extension]:
    everywhere = Q(assignment=None, course__in=courses)
    return Extension.objects.filter(Q(assignment__in=assignments) | everywhere, revoked_at=None)


@prepared
def _sittings(assignments: list[int], only: int | None) -> Iterable[tuple[int, int, datetime, list[int]]]:
    sittings = Sitting.objects.filter(assignment__in=assignments, **({"student": only} if only else {}))
    return sittings.values_list("assignment", "student", "started_at", "drawn")


def _usual(assignment: Assignment, weights: Mapping[int, int]) -> Terms:
    share = min(assignment.draw / len(weights), 1) if assignment.draw and weights else 1
    return Terms(
        assignment,
        opens_at=assignment.opens_at,
        due_at=assignment.due_at,
        closes_at=assignment.closes_at or assignment.due_at,
        attempt_limit=assignment.attempt_limit,
        time_multiplier=1,
        weights={} if assignment.draw else weights,
        points=round(sum(weights.values()) * share, 2),
    )


def _extended(terms: Terms, extensions: Sequence[Extension]) -> Terms:
    """Extra attempts add up, and the last open time in the list stands. Otherwise the most generous applies."""
    due_at = max([terms.due_at, *(each.due_at for each in extensions if each.due_at)])
    return replace(
        terms,
        opens_at=[terms.opens_at, *(each.opens_at for each in extensions if each.opens_at)][-1],
        due_at=due_at,
        closes_at=max([terms.closes_at, due_at, *(each.closes_at for each in extensions if each.closes_at)]),
        attempt_limit=terms.attempt_limit and terms.attempt_limit + sum(each.extra_attempts for each in extensions),
        time_multiplier=max((float(each.time_multiplier) for each in extensions), default=1),
    )
