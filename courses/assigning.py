"""Sets a class its work, and changes it without losing any."""

from collections.abc import Collection, Mapping
from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils.text import slugify

from courses.models import AssignedExercise, Assignment, Course, Submission, Variant
from courses.models.assignments import new_access_code
from courses.roster import membership
from courses.slugs import candidates


def assign(
    course: Course, title: str, weights: Mapping[str, int], due_at: datetime, attempt_limit: int | None = None
) -> Assignment:
    return save(Assignment(course=course, title=title, due_at=due_at, attempt_limit=attempt_limit), weights)


@transaction.atomic
def save(assignment: Assignment, weights: Mapping[str, int], update: Collection[str] = ()) -> Assignment:
    """`weights` is by exercise slug, in order. Those in `update` move to their current version.

    Raises `ValidationError`, and then changes nothing.
    """
    course = assignment.course
    course.lock()
    rows = {row.exercise.slug: row for row in assignment.assigned.select_related("exercise")} if assignment.pk else {}
    exercises = {exercise.slug: exercise for exercise in course.exercises.exclude(current=None)}
    if unknown := [slug for slug in weights if slug not in exercises and slug not in rows]:
        raise ValidationError([f"The course has no exercise named {slug!r}." for slug in unknown])
    if not any(weights.values()):
        raise ValidationError("Pick at least one exercise with a weight above 0.")
    check_draw(assignment, weights.values())
    if course.assignments.filter(title=assignment.title).exclude(pk=assignment.pk).exists():
        raise ValidationError(f"The course already has an assignment named {assignment.title!r}.")
    if assignment.pk:
        make_room(assignment, [row for slug, row in rows.items() if slug not in weights])
    assignment.slug = assignment.slug or _free_slug(course, assignment.title)
    assignment.full_clean()
    assignment.save()
    for position, (slug, weight) in enumerate(weights.items(), 1):
        row = rows.get(slug) or AssignedExercise(assignment=assignment, exercise=exercises[slug])
        row.position, row.weight = position, weight
        if (slug in update or not row.pk) and (current := row.exercise.current):
            row.version = current
        row.full_clean()
        row.save()
    return assignment


@transaction.atomic
def delete(assignment: Assignment) -> None:
    """Raises `ValidationError`."""
    if _is_begun(assignment):
        raise ValidationError("Students have begun this assignment, so it cannot be deleted.")
    if assignment.overrides.exclude(score=None).exists():
        raise ValidationError("Staff have set scores in this assignment, so it cannot be deleted.")
    _remove(list(assignment.assigned.all()))
    assignment.delete()


def renew_code(assignment: Assignment) -> None:
    """Those who were locked out for guessing may try again."""
    assignment.access_code = new_access_code()
    assignment.save(update_fields=["access_code"])
    assignment.wrong_codes.all().delete()


def check_draw(assignment: Assignment, weights: Collection[int]) -> None:
    """Raises `ValidationError`."""
    if assignment.draw and assignment.draw > len(weights):
        raise ValidationError(f"{assignment.draw} exercises cannot be drawn from {len(weights)}.")
    if assignment.draw and len(set(weights)) > 1:
        raise ValidationError("Give every exercise in a draw the same points, so that no student's draw is worth more.")


def make_room(assignment: Assignment, dropped: list[AssignedExercise]) -> None:
    """Call it before saving a change. What staff did to try it out gives way.

    Raises `ValidationError` if the change would take away a student's work.
    """
    before = Assignment.objects.get(pk=assignment.pk)
    if before.draw != assignment.draw and _is_begun(assignment):
        raise ValidationError("Students have begun this assignment, so the number drawn cannot change.")
    for row in dropped:
        if _is_begun(assignment, Q(variant__assigned=row)):
            raise ValidationError(f"Students have begun “{row.version.title}” here, so it must stay.")
        if row.overrides.exclude(score=None).exists():
            raise ValidationError(f"Staff have set scores for “{row.version.title}” here, so it must stay.")
    _remove(dropped)
    assignment.sittings.exclude(student__in=membership.students(assignment.course).values("user")).delete()


def _free_slug(course: Course, title: str) -> str:
    taken = set(course.assignments.values_list("slug", flat=True))
    return next(slug for slug in candidates(slugify(title) or "assignment") if slug not in taken)


def _is_begun(assignment: Assignment, which: Q | None = None) -> bool:
    students = membership.students(assignment.course).values("user")
    submissions = Submission.objects.filter(which or Q(variant__assigned__assignment=assignment), student__in=students)
    return assignment.sittings.filter(student__in=students).exists() or submissions.exists()


def _remove(rows: list[AssignedExercise]) -> None:
    Submission.objects.filter(variant__assigned__in=rows).delete()
    Variant.objects.filter(assigned__in=rows).delete()
    AssignedExercise.objects.filter(pk__in=[row.pk for row in rows]).delete()
