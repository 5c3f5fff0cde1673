"""Staff's marks, for written parts and for what the simulator could not decide."""

from django.db import transaction
from django.db.models import F, QuerySet

from courses.models import WAITING_FOR_STAFF, Course, Mark, Submission, User
from courses.verdicts import add_verdict, locked_verdict


def waiting(course: Course) -> QuerySet[Submission]:
    """What is due soonest comes first, and practice last. A dropped student's answers wait until they are back."""
    submissions = Submission.objects.filter(version__exercise__course=course, verdict__status__in=WAITING_FOR_STAFF)
    submissions = submissions.filter(student__in=course.enrolments.values("user"))
    return submissions.order_by(F("variant__assigned__assignment__due_at").asc(nulls_last=True), "pk")


def markable_parts(submission: Submission) -> set[str]:
    """Those that wait for staff, and those that staff have marked, so that a slip can be put right."""
    parts = submission.verdict.content.parts if submission.verdict else ()
    return {part.part for part in parts if part.waits_for_staff} | {each.part for each in submission.marks.all()}


@transaction.atomic
def mark(submission: Submission, marker: User, part: str, score: float, comment: str = "") -> None:
    """`score` is from 0 to 1. An undecided answer stays free of cost, whatever mark it gets."""
    counted = locked_verdict(submission)  # two markers may each be on a part
    add_verdict(submission, counted.content.with_marks({part: score}), counted.engine_version)
    Mark.objects.create(submission=submission, part=part, score=score, comment=comment, marker=marker)
