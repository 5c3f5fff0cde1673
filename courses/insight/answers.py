"""The answers that insight is drawn from."""

from django.db.models import QuerySet

from courses.models import Course, Role, Submission


def of_class(course: Course) -> QuerySet[Submission]:
    """Practice included. Narrow it to the course's exercises."""
    students = course.enrolments.filter(role=Role.STUDENT).values("user")
    return Submission.objects.filter(student__in=students, verdict__isnull=False).order_by()
