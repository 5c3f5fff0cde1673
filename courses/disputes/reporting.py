"""The student's side of a dispute."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Prefetch, QuerySet, prefetch_related_objects

from courses.models import Course, Dispute, Enrolment, Reply, Submission
from courses.prepared import prepared

#: For each student in a course, so that one cannot bury the others' reports.
MAX_OPEN = 10


class ReportError(Exception):
    """The message is for the student."""


@transaction.atomic
def report(submission: Submission, message: str) -> Dispute:
    """Raises `ReportError`. The same words sent twice are one report."""
    submission.student.lock()
    own = in_course(submission.version.exercise.course).filter(submission__student=submission.student)
    waiting = own.filter(replies=None)
    if same := waiting.filter(submission=submission, message=message).first():
        return same
    if waiting.count() >= MAX_OPEN:
        raise ReportError(f"You have {MAX_OPEN} reports that wait for a reply. Send this one when staff have answered.")
    return submission.disputes.create(message=message)


def in_course(course: Course) -> QuerySet[Dispute]:
    """Each has `is_open`."""
    disputes = Dispute.objects.filter(submission__version__exercise__course=course)
    disputes = disputes.select_related("submission__version").defer("submission__version__files", "submission__answer")
    return disputes.annotate(is_open=~Exists(Reply.objects.filter(dispute=OuterRef("pk"))))


def newest(person: Enrolment, count: int = 3) -> QuerySet[Dispute]:
    return in_course(person.course).filter(submission__student=person.user_id).order_by("-pk")[:count]


def thread(submission: Submission) -> list[Dispute]:
    disputes = _disputes(submission.pk)
    if disputes:
        prefetch_related_objects(disputes, Prefetch("replies", Reply.objects.select_related("author")))
    return disputes


@prepared
def _disputes(submission: int) -> QuerySet[Dispute]:
    return Dispute.objects.filter(submission=submission)
