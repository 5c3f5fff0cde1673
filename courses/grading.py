"""Takes a submission from queued to graded. Every step is a conditional UPDATE, so any step may run twice."""

import logging
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

import grader
import simulator
from courses.disputes.accepting import with_accepted
from courses.models import State, Submission
from courses.verdicts import add_verdict

logger = logging.getLogger(__name__)

#: A submission that has brought down this many workers is not given to another.
MAX_TRIES = 3


def grade(submission_id: int) -> None:
    if not (submission := claim(submission_id)):
        return
    try:
        record(submission, grader.grade(submission.variant.instance, grader.Answer.from_json(submission.answer)))
    except Exception:
        logger.exception("Grading submission %s failed on try %s of %s.", submission.pk, submission.tries, MAX_TRIES)
        _release(_still_held(submission))


def claim(submission_id: int) -> Submission | None:
    """The submission, if this caller is the one who gets to grade it."""
    queued = Submission.objects.filter(pk=submission_id, state=State.QUEUED)
    if not (submission := queued.select_related("variant__version").first()):
        return None
    seen, submission.tries = submission.tries, submission.tries + 1
    won = queued.filter(tries=seen).update(state=State.RUNNING, tries=submission.tries, claimed_at=timezone.now())
    return submission if won else None


def record(submission: Submission, result: grader.Verdict) -> None:
    """Save the verdict, unless the claim has meanwhile passed to another worker."""
    engine = simulator.engine_version()
    with transaction.atomic():
        result = with_accepted(submission, result)
        is_attempt = result.status is not grader.Status.UNDECIDED
        if _still_held(submission).update(state=State.GRADED, is_attempt=is_attempt):
            add_verdict(submission, result, engine)


def recover_stuck() -> list[int]:
    """Take submissions back from dead workers, and name all that have waited longer than a message takes."""
    now = timezone.now()
    expired = now - timedelta(seconds=settings.GRADING_TIMEOUT)
    _release(Submission.objects.filter(state=State.RUNNING, claimed_at__lt=expired))
    overdue = now - timedelta(seconds=settings.SWEEP_INTERVAL)
    waiting = Submission.objects.filter(state=State.QUEUED, submitted_at__lt=overdue)
    return list(waiting.order_by("pk").values_list("pk", flat=True))


def _still_held(submission: Submission) -> QuerySet[Submission]:
    return Submission.objects.filter(pk=submission.pk, state=State.RUNNING, tries=submission.tries)


def _release(running: QuerySet[Submission]) -> None:
    running.filter(tries__lt=MAX_TRIES).update(state=State.QUEUED)
    running.filter(tries__gte=MAX_TRIES).update(state=State.FAILED, is_attempt=False)
