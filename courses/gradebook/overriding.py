"""Staff's changes to scores. Each is a new row, so the computed score and every earlier decision stay."""

from django.db.models import OuterRef, QuerySet

from courses.models import AssignedExercise, Assignment, Override, User
from courses.roster import membership


def override(
    work: Assignment | AssignedExercise,
    student: User | None,
    action: str,
    author: User,
    reason: str,
    score: float | None = None,
) -> Override:
    """`score` is from 0 to 1. With no student it is for everyone, and to excuse everyone from an exercise voids it."""
    assigned = work if isinstance(work, AssignedExercise) else None
    return Override.objects.create(
        assignment_id=assigned.assignment_id if assigned else work.pk,
        assigned=assigned,
        student=student,
        action=action,
        score=score,
        author=author,
        reason=reason,
    )


def log(overrides: QuerySet[Override]) -> QuerySet[Override]:
    """Newest first. Each has the `name` that the roster gives its student."""
    name = membership.roster_name(OuterRef("assignment__course"), "student")
    rows = overrides.select_related("author", "student", "assigned__version").defer("assigned__version__files")
    return rows.annotate(name=name).order_by("-pk")
