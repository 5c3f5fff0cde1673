"""What an open exam turns off for its students."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Q
from django.utils import timezone

from courses.assignments.terms import Terms, terms_of
from courses.models import Assignment, Enrolment, Role, User
from courses.prepared import prepared


def open_to(user: User) -> list[Terms]:
    """In any of their courses. Away from exams it makes one query."""
    now = timezone.now()
    exams = Assignment.objects.filter(pk__in=ids).select_related("course") if (ids := _about_now(user.pk, now)) else ()
    found = [terms_of(exam, user.enrolments.get(course=exam.course)) for exam in exams]
    return [terms for terms in found if terms.has_opened(now) and now <= terms.closes_at]


def being_sat(exams: list[Terms]) -> list[Terms]:
    return [terms for terms in exams if terms.started_at and timezone.now() <= terms.ends_at]


def allows_trials(assignment: Assignment) -> bool:
    """Running code would answer any other kind of exercise in the same exam."""
    return not (assignment.is_exam and assignment.assigned.exclude(version__kind="code").exists())


@prepared
def _about_now(user: int, now: datetime) -> Iterable[int]:
    """The exams in their courses that may be open to someone."""
    enrolments = Enrolment.objects.filter(user=user, role=Role.STUDENT, course__archived_at=None)
    begun = Q(opens_at__lte=now) | Q(extensions__opens_at__lte=now)
    ends = ("due_at", "closes_at", "extensions__due_at", "extensions__closes_at")
    exams = Assignment.objects.filter(begun, is_exam=True, course__in=enrolments.values("course"))
    exams = exams.filter(Q(*((f"{end}__gte", now) for end in ends), _connector=Q.OR))
    return exams.order_by().values_list("pk", flat=True).distinct()
