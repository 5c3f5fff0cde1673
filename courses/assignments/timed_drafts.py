"""In a timed assignment the server keeps the student's draft, and submits it when their time is up."""

import json
import logging
from contextlib import suppress

from django.db import transaction
from django.utils import timezone

import grader
from courses.assignments.standing import standing_in
from courses.assignments.terms import TermsBook
from courses.drafts import Draft
from courses.models import Assignment, Enrolment, TimedDraft, Variant
from courses.submitting import ClosedError, submit

logger = logging.getLogger(__name__)


def is_timed(variant: Variant) -> bool:
    return bool(variant.assigned and variant.assigned.assignment.time_limit)


@transaction.atomic
def keep(variant: Variant, draft: Draft) -> None:
    """Raises `ClosedError`, so nothing typed after the end is submitted."""
    assert variant.assigned_id
    variant.student.lock()
    if closed := standing_in(variant.student, variant.assigned_id).closed:
        raise ClosedError(closed)
    fields = {name: values for name, values in draft.fields.items() if ":" in name}
    TimedDraft.objects.update_or_create(variant=variant, defaults={"form": json.dumps(fields), "is_due": True})


def kept(variant: Variant) -> Draft | None:
    row = TimedDraft.objects.filter(variant=variant).first() if is_timed(variant) else None
    return Draft(json.loads(row.form)) if row else None


def supersede(variant: Variant) -> None:
    """An answer has come by another way than the form. The older draft stays on the page, but is not submitted."""
    TimedDraft.objects.filter(variant=variant).update(is_due=False)


def submit_expired() -> None:
    waiting = TimedDraft.objects.filter(is_due=True)
    if not (drafts := list(waiting.values_list("pk", "variant__assigned__assignment", "variant__student"))):
        return
    assignments = Assignment.objects.in_bulk({assignment for _, assignment, _ in drafts})
    courses = {assignment.course_id for assignment in assignments.values()}
    people = {(each.course_id, each.user_id): each for each in Enrolment.with_dropped.filter(course__in=courses)}
    books, now = {pk: TermsBook([assignment]) for pk, assignment in assignments.items()}, timezone.now()
    for pk, assignment_id, student in drafts:
        assignment = assignments[assignment_id]
        person = people.get((assignment.course_id, student))
        if person and now > books[assignment_id].of(assignment, person).ends_at:
            try:
                _submit(pk)
            except Exception:  # it must not hold up the rest of the class
                logger.exception("Draft %s could not be submitted.", pk)


@transaction.atomic
def _submit(pk: int) -> None:
    """It is dated at the end of the student's time, however late the sweep comes."""
    if not (variant := Variant.objects.filter(timed_draft=pk).first()) or not variant.assigned_id:
        return
    variant.student.lock()
    standing, draft = standing_in(variant.student, variant.assigned_id), kept(variant)
    if draft and standing.has_ended and TimedDraft.objects.filter(pk=pk, is_due=True).update(is_due=False):
        with suppress(grader.AnswerError, ClosedError):  # nothing readable, or no attempt left: it stays on the page
            submit(variant, _readable(variant.instance, draft), at=standing.terms.ends_at)


def _readable(instance: grader.Instance, draft: Draft) -> grader.Answer:
    """One half-finished part does not cost the others."""
    parts = {}
    for part in instance.parts:
        with suppress(grader.AnswerError):
            answer = draft.part_answer(part)
            grader.check_answer(instance, grader.Answer({part.id: answer}))
            parts[part.id] = answer
    return grader.Answer(parts)
