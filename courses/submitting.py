"""The rules for handing in an answer."""

from datetime import datetime
from functools import partial

from django.db import transaction
from django.utils import timezone

import grader
from courses.assignments.standing import standing_in
from courses.models import Counts, State, Submission, Variant
from courses.tasks import enqueue


class ClosedError(Exception):
    """The assignment takes no more answers to this exercise from this student. The message says why."""


def submit(variant: Variant, answer: grader.Answer, at: datetime | None = None) -> Submission:
    """Raises `grader.AnswerError` or `ClosedError`, and then saves nothing.

    In an assignment, an answer that was handed in before gets its earlier submission, so a double click is one attempt.
    """
    now, student, stored = at or timezone.now(), variant.student, answer.to_json()
    grader.check_answer(variant.instance, answer)
    with transaction.atomic():
        if variant.assigned_id:
            student.lock()
            standing = standing_in(student, variant.assigned_id, at=now)
            earlier = variant.submissions.exclude(state=State.FAILED)
            if standing.terms.assignment.counts == Counts.LAST:  # going back to an older answer is a new attempt
                earlier = earlier.filter(pk__in=earlier.values("pk")[:1])
            if same := earlier.filter(answer=stored).first():
                return same
            if standing.closed:
                raise ClosedError(standing.closed)
        submission = variant.submissions.create(
            student=student, version=variant.version, answer=stored, submitted_at=now
        )
        transaction.on_commit(partial(enqueue, submission.pk))
    return submission
