"""Starting an assignment: the access code, the draw and the clock."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from courses.assignments.standing import Closed
from courses.assignments.terms import terms_of
from courses.models import Assignment, Enrolment

#: For each student, so that a class behind one address is not locked out by one of them.
WRONG_CODES, WITHIN_MINUTES = 5, 5


class StartError(Exception):
    """The message is for the student."""


def start(assignment: Assignment, person: Enrolment, code: str = "") -> None:
    """Starting again changes nothing. Raises `StartError`."""
    with transaction.atomic():
        person.user.lock()
        terms, now = terms_of(assignment, person), timezone.now()
        if not terms.must_start:
            return
        if not terms.has_opened(now):
            raise StartError(Closed.NOT_OPEN)
        if now > terms.closes_at:
            raise StartError(Closed.PAST_DUE)
        if not assignment.is_exam or _is_the_code(assignment, person, code):
            assignment.sittings.create(student=person.user, started_at=now, drawn=_draw(assignment))
            return
    raise StartError("That is not the access code. Check it with whoever runs the exam.")  # the guess is now saved


def _is_the_code(assignment: Assignment, person: Enrolment, typed: str) -> bool:
    guesses = assignment.wrong_codes.filter(student=person.user)
    guesses.filter(created_at__lt=timezone.now() - timedelta(minutes=WITHIN_MINUTES)).delete()
    if guesses.count() >= WRONG_CODES:
        raise StartError(f"Too many wrong codes. Wait {WITHIN_MINUTES} minutes, or ask for the code to be changed.")
    if constant_time_compare("".join(filter(str.isalnum, typed)), assignment.access_code):
        return True
    assignment.wrong_codes.create(student=person.user)
    return False


def _draw(assignment: Assignment) -> list[int]:
    pool = list(assignment.assigned.values_list("pk", flat=True))
    return secrets.SystemRandom().sample(pool, min(assignment.draw, len(pool))) if assignment.draw else []
