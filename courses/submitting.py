"""The rules for handing in an answer."""

from functools import partial

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

import grader
from courses import progress
from courses.models import State, Submission, Variant
from courses.tasks import enqueue


class ClosedError(Exception):
    """The assignment takes no more answers to this exercise from this student. The message says why."""


def submit(variant: Variant, answer: grader.Answer) -> Submission:
    """Raises `grader.AnswerError` or `ClosedError`, and then saves nothing.

    In an assignment, an answer that was handed in before gets its earlier submission, so a double click is one attempt.
    """
    now, student, stored = timezone.now(), variant.student, answer.to_json()
    grader.check_answer(variant.instance, answer)
    with transaction.atomic():
        if variant.assigned_id:
            student.lock()
            if same := variant.submissions.filter(answer=stored).exclude(state=State.FAILED).first():
                return same
            for standing in progress.assigned_standings(student, Q(pk=variant.assigned_id), at=now):
                if standing.closed:
                    raise ClosedError(standing.closed)
        submission = variant.submissions.create(
            student=student, version=variant.version, answer=stored, submitted_at=now
        )
        transaction.on_commit(partial(enqueue, submission.pk))
    return submission
