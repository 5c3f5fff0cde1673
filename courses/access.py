"""Who may see what. Anything else answers 404, which does not tell whether it exists."""

from typing import TypeVar

from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest

from courses.assignments.standing import AssignmentStanding, assignments
from courses.assignments.terms import Terms
from courses.models import PENDING, Enrolment, Role, Submission, User, Variant
from courses.prepared import prepared

Row = TypeVar("Row")


class SignedInRequest(HttpRequest):
    """What `SignInRequiredMiddleware` lets through."""

    user: User
    #: The exams that are open to them.
    exams: list[Terms]


def enrolment_or_404(user: User, course_slug: str) -> Enrolment:
    enrolment = _one_or_404(_enrolment(user.pk, course_slug))
    enrolment.user = user
    return enrolment


def staff_or_404(user: User, course_slug: str) -> Enrolment:
    if not (enrolment := enrolment_or_404(user, course_slug)).is_staff:
        raise Http404
    return enrolment


def instructor_or_404(user: User, course_slug: str) -> Enrolment:
    if not (enrolment := enrolment_or_404(user, course_slug)).is_instructor:
        raise Http404
    return enrolment


def assignment_or_404(person: Enrolment, slug: str) -> AssignmentStanding:
    return _one_or_404(assignments(person, slug))


def visible_submissions(user: User) -> QuerySet[Submission]:
    """A student's own, and every one in a course that the user teaches."""
    return _visible(user.pk).select_related("student", "verdict", "version__exercise__course")


def submission_or_404(user: User, pk: int) -> Submission:
    shown = _one_or_404(_submission(user.pk, pk))
    shown.variant.version = shown.version
    if shown.student_id == user.pk:
        shown.student = user
    shown.variant.student = shown.student
    if assigned := shown.variant.assigned:
        assigned.exercise, assigned.assignment.course = shown.version.exercise, shown.version.exercise.course
    return shown


def own_pending_submission(user: User, pk: int) -> Submission | None:
    """Only as much of it as a page that waits needs."""
    return next(iter(_own_pending(user.pk, pk)), None)


def own_variants(user: User) -> QuerySet[Variant]:
    return _own_variants(user.pk)


def own_variant_or_404(user: User, pk: int) -> Variant:
    variant = _one_or_404(_own_variant(user.pk, pk))
    variant.student = user
    return variant


def _one_or_404(rows: list[Row]) -> Row:
    if not rows:
        raise Http404
    return rows[0]


def _visible(user: int) -> QuerySet[Submission]:
    enrolled = Enrolment.objects.filter(user=user).values("course")
    own = Q(student=user, version__exercise__course__in=enrolled)
    taught = Q(version__exercise__course__in=enrolled.exclude(role=Role.STUDENT))
    return Submission.objects.filter(own | taught)


def _own_variants(user: int) -> QuerySet[Variant]:
    enrolled = Enrolment.objects.filter(user=user).values("course")
    return Variant.objects.filter(student=user, version__exercise__course__in=enrolled)


@prepared
def _own_variant(user: int, pk: int) -> QuerySet[Variant]:
    return _own_variants(user).filter(pk=pk).select_related("version__exercise__course", "assigned__assignment")


@prepared
def _enrolment(user: int, course: str) -> QuerySet[Enrolment]:
    return Enrolment.objects.filter(user=user, course__slug=course).select_related("course")


@prepared
def _submission(user: int, pk: int) -> QuerySet[Submission]:
    related = "verdict", "version__exercise__course", "variant__assigned__assignment"
    return _visible(user).filter(pk=pk).select_related(*related)


@prepared
def _own_pending(user: int, pk: int) -> QuerySet[Submission]:
    return _visible(user).filter(pk=pk, student=user, state__in=PENDING).only("state", "submitted_at")
