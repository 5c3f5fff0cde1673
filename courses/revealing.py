"""When a score, its feedback, and the worked explanation with the whole run may be sent to a browser."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q

from courses.assignments.standing import AssignedStanding, assigned_standings, standings_at
from courses.models import Course, Exercise, Reveal, User, Variant


@dataclass(frozen=True)
class Sight:
    """What a reader may be shown of a variant. It reads the student's standings once, so make one for each request."""

    variant: Variant
    #: The student, or else one of the course's staff.
    reader: User

    @property
    def standing(self) -> AssignedStanding | None:
        """The student's, in the variant's assignment."""
        if not self.variant.assigned_id:
            return None
        return next(each for each in self._standings if each.assigned.pk == self.variant.assigned_id)

    @cached_property
    def is_revealed(self) -> bool:
        """The explanation and the whole run."""
        variant = self.variant
        if not self._is_own:
            return True
        if _withholding(self._standings):  # any variant of it would give it away
            return False
        return bool(
            variant.assigned_id or variant.given_up or variant.submissions.filter(verdict__passed=True).exists()
        )

    @property
    def shows_score(self) -> bool:
        assigned = self.variant.assigned
        if not (self._is_own and assigned) or assigned.assignment.show_scores == Reveal.AT_ONCE:
            return True
        return assigned.pk not in self.unscored

    @property
    def shows_feedback(self) -> bool:
        standing = self.standing if self._is_own else None
        return not standing or standing.shows_feedback

    @property
    def unscored(self) -> set[int]:
        """As `unscored`, for this exercise alone."""
        return _unscored(self._standings) if self._is_own else set()

    @property
    def _is_own(self) -> bool:
        return self.reader.pk == self.variant.student_id

    @cached_property
    def _standings(self) -> list[AssignedStanding]:
        return standings_at(self.reader if self._is_own else self.variant.student, self.variant.version.exercise_id)


def unscored(reader: User, course: Course) -> set[int]:
    """The ids of the assigned exercises at which the reader may not be told their own score."""
    return _unscored(
        assigned_standings(reader, Q(assignment__course=course) & ~Q(assignment__show_scores=Reveal.AT_ONCE))
    )


def withholding(student: User, exercise: Exercise) -> AssignedStanding | None:
    """An assignment that has yet to show the student this exercise's solution, so that they may not practise it."""
    return _withholding(standings_at(student, exercise.pk))


def give_up(variant: Variant) -> None:
    variant.given_up = True
    variant.save(update_fields=["given_up"])


def _unscored(standings: Iterable[AssignedStanding]) -> set[int]:
    return {each.assigned.pk for each in standings if not each.shows_score}


def _withholding(standings: Iterable[AssignedStanding]) -> AssignedStanding | None:
    held_back = (each for each in standings if not each.shows_solution)
    return min(held_back, key=lambda each: each.closed is not None, default=None)
