"""Sets a class its work."""

from collections.abc import Mapping
from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.text import slugify

from courses.models import AssignedExercise, Assignment, Course


@transaction.atomic
def assign(
    course: Course, title: str, weights: Mapping[str, int], due_at: datetime, attempt_limit: int | None = None
) -> Assignment:
    """`weights` is by exercise slug, in order. Raises `ValidationError`, and then changes nothing."""
    exercises = {exercise.slug: exercise for exercise in course.exercises.exclude(current=None)}
    if unknown := [slug for slug in weights if slug not in exercises]:
        raise ValidationError([f"The course has no exercise named {slug!r}." for slug in unknown])
    if not any(weights.values()):
        raise ValidationError("At least one exercise needs a weight above 0.")
    slug = slugify(title)[:100] or f"assignment-{course.assignments.count() + 1}"
    if course.assignments.filter(slug=slug).exists():
        raise ValidationError(f"The course already has an assignment named {title!r}.")
    assignment = Assignment(course=course, slug=slug, title=title, due_at=due_at, attempt_limit=attempt_limit)
    assignment.full_clean()
    assignment.save()
    for position, (name, weight) in enumerate(weights.items(), 1):
        assigned = AssignedExercise(assignment=assignment, exercise=exercises[name], position=position, weight=weight)
        assigned.full_clean()
        assigned.save()
    return assignment
