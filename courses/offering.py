"""Which variant a student is given when they open an exercise, on a page or through the API."""

from collections.abc import Iterable

from django.http import Http404
from django.shortcuts import get_object_or_404

from courses import revealing, variants
from courses.assignments.standing import standing_by_slugs
from courses.models import Enrolment, ExerciseVersion, Variant
from courses.prepared import prepared

CHANGED = "This exercise changed while you were working. Read it again, then submit."


class ChangedError(Exception):
    """The message is for the student."""


class SetAsideError(Exception):
    """The message is for the student."""


def practice(enrolment: Enrolment, slug: str) -> Variant:
    """Until an assignment shows an exercise's solution, it cannot be practised: that would show it.

    They then get the assignment's variant, or `SetAsideError` if they may not see that yet.
    """
    version = version_or_404(enrolment, slug)
    if not (standing := revealing.withholding(enrolment.user, version.exercise)):
        return variants.current(enrolment.user, version)
    if not standing.is_visible:
        raise SetAsideError(f"“{version.title}” is set aside until an assignment has shown its solutions.")
    return variants.current(enrolment.user, standing.assigned.version, standing.assigned)


def assigned(enrolment: Enrolment, assignment: str, slug: str) -> Variant:
    standing = standing_by_slugs(enrolment, assignment, slug)
    if not (standing and standing.is_visible):
        raise Http404
    return variants.current(enrolment.user, standing.assigned.version, standing.assigned)


def check_current(variant: Variant) -> None:
    """Raises `ChangedError` if opening its exercise again would give another variant. Unlike that, it deals none."""
    student, exercise = variant.student, variant.version.exercise
    offered = variant.assigned.version_id if variant.assigned else exercise.current_id
    if variant.version_id != offered or _newer(student.pk, exercise.pk, variant.assigned_id, variant.pk):
        raise ChangedError(CHANGED)
    if not variant.assigned and revealing.withholding(student, exercise):
        raise ChangedError(CHANGED)


def version_or_404(enrolment: Enrolment, slug: str) -> ExerciseVersion:
    current = enrolment.course.exercises.filter(slug=slug).values("current")
    return get_object_or_404(ExerciseVersion.objects.select_related("exercise__course"), pk__in=current)


@prepared
def _newer(student: int, exercise: int, assigned: int | None, than: int) -> Iterable[int]:
    dealt = Variant.objects.filter(student=student, version__exercise=exercise, assigned=assigned)
    return dealt.filter(pk__gt=than).values_list("pk", flat=True)[:1]
