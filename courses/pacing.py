"""How fast one student may submit. Addresses play no part, since a class may share one."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from courses.assignments.standing import AssignedStanding
from courses.models import PENDING, Receipt, Submission, User
from courses.prepared import prepared
from courses.rate_limits import Rate, TooFastError

RATE = Rate("submit", 60)
#: Ungraded answers in all of a student's practice, and in each of their assigned exercises by itself.
BACKLOG = 50
#: This near a deadline no backlog refuses an answer, since it may be our workers that are behind.
LAST_CALL = timedelta(minutes=30)

_BACKLOG_WAIT = 10


def check_submission(student: User, standing: AssignedStanding | None, now: datetime) -> None:
    """Call it with the student locked. Raises `TooFastError`."""
    RATE.check(_submitted(student.pk, now - RATE.period), now)
    if _backlog(student, standing, now) >= BACKLOG:
        raise TooFastError(f"You have {BACKLOG} answers waiting to be graded.", _BACKLOG_WAIT)


def check_receipt(student: User, now: datetime) -> None:
    """An old answer under a new key makes no submission, but it does make a row."""
    RATE.check(_receipted(student.pk, now - RATE.period), now)


def _backlog(student: User, standing: AssignedStanding | None, now: datetime) -> int:
    if not standing:
        return len(_waiting_in_practice(student.pk))
    if any(now <= deadline <= now + LAST_CALL for deadline in (standing.terms.due_at, standing.terms.ends_at)):
        return 0
    return sum(each.state in PENDING for each in standing.sent)


@prepared
def _submitted(student: int, since: datetime) -> Iterable[datetime]:
    recent = Submission.objects.filter(student=student, submitted_at__gt=since)
    return recent.order_by().values_list("submitted_at", flat=True)


@prepared
def _receipted(student: int, since: datetime) -> Iterable[datetime]:
    return Receipt.objects.filter(student=student, created_at__gt=since).values_list("created_at", flat=True)


@prepared
def _waiting_in_practice(student: int) -> Iterable[int]:
    waiting = Submission.objects.filter(student=student, state__in=PENDING, variant__assigned=None)
    return waiting.order_by().values_list("pk", flat=True)
