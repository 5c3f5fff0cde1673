"""What an open exam turns off for its students."""

from django.db.models import Q
from django.utils import timezone

from courses.assignments.terms import Terms, terms_of
from courses.models import Assignment, Role, User


def open_to(user: User) -> list[Terms]:
    """In any of their courses. Away from exams it makes one query."""
    now, enrolments = timezone.now(), user.enrolments.filter(role=Role.STUDENT, course__archived_at=None)
    begun = Q(opens_at__lte=now) | Q(extensions__opens_at__lte=now)
    ends = ("due_at", "closes_at", "extensions__due_at", "extensions__closes_at")
    exams = Assignment.objects.filter(begun, is_exam=True, course__in=enrolments.values("course"))
    exams = exams.filter(Q(*((f"{end}__gte", now) for end in ends), _connector=Q.OR))
    found = [terms_of(exam, enrolments.get(course=exam.course)) for exam in exams.select_related("course").distinct()]
    return [terms for terms in found if terms.has_opened(now) and now <= terms.closes_at]


def being_sat(exams: list[Terms]) -> list[Terms]:
    return [terms for terms in exams if terms.started_at and timezone.now() <= terms.ends_at]


def allows_trials(assignment: Assignment) -> bool:
    """Running code would answer any other kind of exercise in the same exam."""
    return not (assignment.is_exam and assignment.assigned.exclude(version__kind="code").exists())
