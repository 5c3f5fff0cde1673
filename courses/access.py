"""Who may see what. Anything else answers 404, which does not tell whether it exists."""

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from courses.models import Enrolment, Role, Submission, User


class SignedInRequest(HttpRequest):
    """What `SignInRequiredMiddleware` lets through."""

    user: User


def enrolment_or_404(user: User, course_slug: str) -> Enrolment:
    return get_object_or_404(user.enrolments.select_related("course"), course__slug=course_slug)


def visible_submissions(user: User) -> QuerySet[Submission]:
    """A student's own, and every one in a course that the user teaches."""
    enrolled = user.enrolments.values("course")
    own = Q(student=user, version__exercise__course__in=enrolled)
    taught = Q(version__exercise__course__in=enrolled.filter(role=Role.INSTRUCTOR))
    return Submission.objects.filter(own | taught).select_related("student", "verdict", "version__exercise__course")
