"""The rules for handing in an answer."""

from datetime import datetime
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

import grader
from courses import pacing
from courses.assignments.standing import AssignedStanding, standing_in
from courses.models import Counts, State, Submission, User, Variant
from courses.prepared import prepared
from courses.tasks import enqueue


class ClosedError(Exception):
    """The assignment takes no more answers to this exercise from this student. The message says why."""


class KeyReusedError(Exception):
    """The student has used this idempotency key for another answer."""


def submit(variant: Variant, answer: grader.Answer, at: datetime | None = None, key: str | None = None) -> Submission:
    """Raises `grader.AnswerError`, `ClosedError`, `KeyReusedError` or `TooFastError`, and then saves nothing.

    A `key` that the student has used before gets the submission that it got then. In an assignment, so does an answer
    that was handed in before, so a double click is one attempt. `at` is for answers that Looplab hands in itself,
    which are never too fast.
    """
    now, student, stored = at or timezone.now(), variant.student, answer.to_json()
    grader.check_answer(variant.instance, answer)
    with transaction.atomic():
        student.lock()
        if key and (retried := _sent_with(key, variant, stored)):
            return retried
        standing = standing_in(student, variant.assigned_id, at=now) if variant.assigned_id else None
        if not (submission := _same(variant, stored, standing) if standing else None):
            if standing and standing.closed:
                raise ClosedError(standing.closed)
            if not at:
                pacing.check_submission(student, standing, now)
            submission = variant.submissions.create(
                student=student, version=variant.version, answer=stored, submitted_at=now
            )
            transaction.on_commit(partial(enqueue, submission.pk))
        elif key:
            pacing.check_receipt(student, now)
        if key:
            student.receipts.create(key=key, submission=submission, created_at=now)
    return submission


def has_used(student: User, key: str) -> bool:
    return bool(key and _receipted(student.pk, key))


def _sent_with(key: str, variant: Variant, stored: dict[str, Any]) -> Submission | None:
    if not (earlier := next(iter(_receipted(variant.student_id, key)), None)):
        return None
    if (earlier.variant_id, earlier.answer) != (variant.pk, stored):
        raise KeyReusedError(f"This key was used for another answer, submission {earlier.pk}. Send a new key.")
    return earlier


@prepared
def _receipted(student: int, key: str) -> QuerySet[Submission]:
    return Submission.objects.filter(receipts__student=student, receipts__key=key).order_by()


def _same(variant: Variant, stored: dict[str, Any], standing: AssignedStanding) -> Submission | None:
    if not standing.sent:
        return None
    earlier = variant.submissions.exclude(state=State.FAILED)
    if standing.terms.assignment.counts == Counts.LAST:  # going back to an older answer is a new attempt
        earlier = earlier.filter(pk__in=earlier.values("pk")[:1])
    return earlier.filter(answer=stored).first()
