"""When a score, its feedback, and the worked explanation with the whole run may be sent to a browser."""

from django.db.models import Q

from courses.assignments.standing import AssignedStanding, assigned_standings, standing_in
from courses.models import Course, Exercise, Reveal, User, Variant


def is_revealed(variant: Variant, reader: User) -> bool:
    """The explanation and the whole run. `reader` is the student, or else one of the course's staff."""
    if reader.pk != variant.student_id:
        return True
    if withholding(reader, variant.version.exercise):  # any variant of it would give it away
        return False
    return bool(variant.assigned_id or variant.given_up or variant.submissions.filter(verdict__passed=True).exists())


def shows_score(variant: Variant, reader: User) -> bool:
    if reader.pk != variant.student_id or not variant.assigned:
        return True
    is_prompt = variant.assigned.assignment.show_scores == Reveal.AT_ONCE
    return is_prompt or standing_in(reader, variant.assigned.pk).shows_score


def shows_feedback(variant: Variant, reader: User) -> bool:
    if reader.pk != variant.student_id or not variant.assigned_id:
        return True
    return standing_in(reader, variant.assigned_id).shows_feedback


def unscored(reader: User, course: Course) -> set[int]:
    """The ids of the assigned exercises at which the reader may not be told their own score."""
    delayed = Q(assignment__course=course) & ~Q(assignment__show_scores=Reveal.AT_ONCE)
    return {each.assigned.pk for each in assigned_standings(reader, delayed) if not each.shows_score}


def withholding(student: User, exercise: Exercise) -> AssignedStanding | None:
    """An assignment that has yet to show the student this exercise's solution, so that they may not practise it."""
    standings = [each for each in assigned_standings(student, Q(exercise=exercise)) if not each.shows_solution]
    return min(standings, key=lambda each: each.closed is not None, default=None)


def give_up(variant: Variant) -> None:
    variant.given_up = True
    variant.save(update_fields=["given_up"])
