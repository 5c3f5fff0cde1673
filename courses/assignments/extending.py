"""Grants and revokes extensions. Each keeps who did it, when and why."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.forms import model_to_dict
from django.utils import timezone

from courses.models import Extension, User
from courses.models.assignments import misordered


@transaction.atomic
def grant(extension: Extension, by: User) -> None:
    """Raises `ValidationError` for one that would do nothing, or not what it says.

    The same one sent twice is one, since extra attempts add up.
    """
    if problems := _problems(extension):
        raise ValidationError(problems)
    times = (extension.opens_at, extension.due_at, extension.closes_at)
    if not (any(times) or extension.extra_attempts or extension.time_multiplier > 1):
        raise ValidationError("Give a new time, extra attempts or more time.")
    extension.granted_by = by
    extension.course.lock()
    if not Extension.objects.filter(**model_to_dict(extension, exclude=["id"])).exists():
        extension.save()


def revoke(extension: Extension, by: User) -> None:
    Extension.objects.filter(pk=extension.pk, revoked_at=None).update(revoked_at=timezone.now(), revoked_by=by)


def _problems(extension: Extension) -> dict[str, str]:
    if not (assignment := extension.assignment):
        timed = extension.opens_at or extension.due_at or extension.closes_at
        return {"assignment": "Pick the assignment that these times are for."} if timed else {}
    problems = misordered(extension.opens_at, extension.due_at or assignment.due_at, extension.closes_at)
    if extension.due_at and extension.due_at <= assignment.due_at:
        problems["due_at"] = "Give a time after the assignment's own due time."
    if extension.closes_at and extension.closes_at <= (assignment.closes_at or assignment.due_at):
        problems["closes_at"] = "Give a time after the assignment closes."
    if extension.extra_attempts and not assignment.attempt_limit:
        problems["extra_attempts"] = "This assignment has no limit on attempts."
    if extension.time_multiplier > 1 and not assignment.time_limit:
        problems["time_multiplier"] = "This assignment has no time limit. Give a later due time."
    return problems
