"""Takes a submission from queued to graded. Every step is a conditional UPDATE, so any step may run twice."""

import logging
import time
from collections.abc import Iterable
from datetime import datetime, timedelta

from django.conf import settings
from django.db import close_old_connections, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

import grader
import simulator
from courses import reuse
from courses.disputes.accepting import with_accepted
from courses.models import State, Submission
from courses.models.submissions import PLACE_IN_LINE
from courses.outages import DATABASE_OUTAGE
from courses.prepared import prepared
from courses.verdicts import add_verdict

logger = logging.getLogger(__name__)

#: A submission that has brought down this many workers is not given to another.
MAX_TRIES = 3


def grade(submission_id: int) -> None:
    """Out of turn."""
    if submission := claim(submission_id):
        _grade_claimed(submission)


def grade_next() -> bool:
    """Grades the submission whose turn it is, and returns whether there was one."""
    if not (submission := claim_next()):
        return False
    _grade_claimed(submission)
    _send_to_back(submission.student_id)
    return True


def claim_next() -> Submission | None:
    """Students take turns, with one worker each, so a flood of answers mostly delays whoever sent it.

    Racing workers all choose the same row. The losers look again, and then pass over its student.
    """
    while first := _first_in_line():
        if submission := claim(first[0]):
            return submission
    return None


def claim(submission_id: int) -> Submission | None:
    """The submission, if this caller is the one who gets to grade it."""
    if not (submission := next(iter(_queued(submission_id)), None)):
        return None
    seen, submission.tries, submission.claimed_at = submission.tries, submission.tries + 1, timezone.now()
    won = Submission.objects.filter(pk=submission_id, state=State.QUEUED, tries=seen).update(
        state=State.RUNNING, tries=submission.tries, claimed_at=submission.claimed_at
    )
    return submission if won else None


def record(submission: Submission, result: grader.Verdict) -> None:
    """Save the verdict, unless the claim has meanwhile passed to another worker."""
    engine = simulator.engine_version()
    with transaction.atomic():
        computed, result = result, with_accepted(submission, result)
        is_attempt = result.status is not grader.Status.UNDECIDED
        if not _still_held(submission).update(state=State.GRADED, is_attempt=is_attempt):
            return
        add_verdict(submission, result, engine, reuse.fingerprint(submission) if result == computed else None)
    seconds = round((timezone.now() - submission.submitted_at).total_seconds(), 3)
    facts = {"submission": submission.pk, "verdict": result.status.value, "seconds": seconds}
    logger.info("Submission %s is graded.", submission.pk, extra=facts)


def release_expired(last_outage: datetime | None = None) -> None:
    """Take submissions back from dead workers. A try that the database's outage came into does not count."""
    expired = timezone.now() - timedelta(seconds=settings.GRADING_TIMEOUT)
    for submission in Submission.objects.filter(state=State.RUNNING, claimed_at__lt=expired).defer("answer"):
        logger.warning("Submission %s lost its worker.", submission.pk, extra={"submission": submission.pk})
        assert submission.claimed_at
        _release(submission, counts=not last_outage or last_outage < submission.claimed_at)


def students_overdue() -> int:
    """How many could have a worker now, and have waited longer than a message takes."""
    overdue = timezone.now() - timedelta(seconds=settings.SWEEP_INTERVAL)
    return len(set(_claimable().filter(submitted_at__lt=overdue).order_by().values_list("student", flat=True)))


def _claimable() -> QuerySet[Submission]:
    being_served = Submission.objects.filter(state=State.RUNNING).values("student")
    return Submission.objects.filter(state=State.QUEUED).exclude(student__in=being_served)


@prepared
def _first_in_line() -> Iterable[int]:
    return _claimable().order_by(PLACE_IN_LINE, "pk").values_list("pk", flat=True)[:1]


@prepared
def _queued(submission: int) -> QuerySet[Submission]:
    return Submission.objects.filter(pk=submission, state=State.QUEUED).select_related("variant__version")


@prepared
def _next_of(student: int) -> Iterable[int]:
    return Submission.objects.filter(student=student, state=State.QUEUED).order_by().values_list("pk", flat=True)[:1]


def _send_to_back(student_id: int) -> None:
    """While a submission is queued, `claimed_at` is its place in the line."""
    if _next_of(student_id):  # a read takes no lock in SQLite
        Submission.objects.filter(student=student_id, state=State.QUEUED).update(claimed_at=timezone.now())


def _grade_claimed(submission: Submission) -> None:
    try:
        record(submission, reuse.grade(submission))
    except DATABASE_OUTAGE as error:
        logger.warning("Submission %s waits for the database: %s", submission.pk, error, extra=_facts(submission))
        _give_back(submission)
    except Exception:
        logger.exception("Grading submission %s failed.", submission.pk, extra=_facts(submission))
        _release(submission, counts=True)


def _give_back(submission: Submission) -> None:
    """Waits for as long as a claim lasts. The sweeper meets any longer outage, and gives the try back itself."""
    deadline = time.monotonic() + settings.GRADING_TIMEOUT
    while time.monotonic() < deadline:
        time.sleep(0.5)  # also paces the next try, when the database takes a claim but has no room for a verdict
        try:
            return _release(submission, counts=False)
        except DATABASE_OUTAGE:
            close_old_connections()


def _release(submission: Submission, *, counts: bool) -> None:
    held = _still_held(submission)
    if not counts:
        held.update(state=State.QUEUED, tries=F("tries") - 1)
    elif submission.tries < MAX_TRIES:
        held.update(state=State.QUEUED)
    elif held.update(state=State.FAILED, is_attempt=False):
        logger.error("Submission %s ends as a grader error.", submission.pk, extra=_facts(submission))


def _still_held(submission: Submission) -> QuerySet[Submission]:
    """The count of tries alone would not tell two claims apart, since a try can be given back."""
    return Submission.objects.filter(
        pk=submission.pk, state=State.RUNNING, tries=submission.tries, claimed_at=submission.claimed_at
    )


def _facts(submission: Submission) -> dict[str, int]:
    return {"submission": submission.pk, "tries": submission.tries}
