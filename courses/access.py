"""Who may see what. Anything else answers 404, which does not tell whether it exists."""

from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from courses.assignments.terms import Terms
from courses.models import Enrolment, Role, Submission, User, Variant


class SignedInRequest(HttpRequest):
    """What `SignInRequiredMiddleware` lets through."""

    user: User
    #: The exams that are open to them.
    exams: list[Terms]


def enrolment_or_404(user: User, course_slug: str) -> Enrolment:
    return get_object_or_404(user.enrolments.select_related("course"), course__slug=course_slug)


def staff_or_404(user: User, course_slug: str) -> Enrolment:
    if not (enrolment := enrolment_or_404(user, course_slug)).is_staff:
        raise Http404
    return enrolment


def instructor_or_404(user: User, course_slug: str) -> Enrolment:
    if not (enrolment := enrolment_or_404(user, course_slug)).is_instructor:
        raise Http404
    return enrolment


def visible_submissions(user: User) -> QuerySet[Submission]:
    """A student's own, and every one in a course that the user teaches."""
    enrolled = user.enrolments.values("course")
    own = Q(student=user, version__exercise__course__in=enrolled)
    taught = Q(version__exercise__course__in=enrolled.exclude(role=Role.STUDENT))
    return Submission.objects.filter(own | taught).select_related("student", "verdict", "version__exercise__course")


def submission_or_404(user: User, pk: int) -> Submission:
    related = ("variant__version__exercise__course", "variant__assigned__assignment__course", "variant__student")
    return get_object_or_404(visible_submissions(user).select_related(*related).defer("version__files"), pk=pk)


def own_variants(user: User) -> QuerySet[Variant]:
    return user.variants.filter(version__exercise__course__in=user.enrolments.values("course"))


def own_variant_or_404(user: User, pk: int) -> Variant:
    related = ("version__exercise__course", "assigned__assignment")
    return get_object_or_404(own_variants(user).select_related(*related), pk=pk)
