"""Students add themselves, with a course's link or its short code."""

import secrets
from contextlib import suppress

from django.db import transaction
from django.utils.crypto import get_random_string

from courses.models import Course, Enrolment, Role, User
from courses.passwords import UNMISTAKABLE
from courses.roster import invitations, membership
from courses.roster.entries import RosterError
from courses.throttling import PERIOD, Allowance

#: In one `PERIOD`. A whole class may sit behind one address.
WRONG_PER_VISITOR, WRONG_PER_ADDRESS = 10, 1_000
JOINS_PER_VISITOR, JOINS_PER_ADDRESS = 20, 3_000


class TooManyTriesError(RosterError):
    pass


def open_course(course: Course) -> None:
    """Any earlier code and link stop working."""
    _set_keys(course, get_random_string(10, UNMISTAKABLE).upper(), secrets.token_urlsafe(16))


def close_course(course: Course) -> None:
    _set_keys(course, "", "")


def _set_keys(course: Course, code: str, key: str) -> None:
    course.join_code, course.join_key = code, key
    course.save(update_fields=["join_code", "join_key"])


def course_with_code(typed: str, visitor: str, address: str) -> Course:
    """Only wrong codes count towards the limits. The link's key is too long to guess, so it has none."""
    wrong = Allowance("codes-by", visitor, WRONG_PER_VISITOR), Allowance("codes-from", address, WRONG_PER_ADDRESS)
    if any(each.is_spent() for each in wrong):
        raise TooManyTriesError(f"Too many wrong codes. Wait {PERIOD // 60} minutes, or use the course’s link.")
    if code := "".join(filter(str.isalnum, typed)).upper():
        with suppress(Course.DoesNotExist):
            return Course.objects.get(join_code=code)
    for each in wrong:
        each.use()
    raise RosterError("No course has that code. Check it, or ask your instructor whether it has changed.")


def count_try(course: Course, visitor: str, address: str) -> None:
    """At the form that joins a course. Raises `TooManyTriesError`."""
    tries = (
        Allowance("joins-by", visitor, JOINS_PER_VISITOR),
        Allowance("joins-from", f"{address} {course.pk}", JOINS_PER_ADDRESS),
    )
    if any(each.is_spent() for each in tries):
        raise TooManyTriesError(f"Too many tries at joining. Wait {PERIOD // 60} minutes.")
    for each in tries:
        each.use()


@transaction.atomic
def join(course: Course, account: User, person: Enrolment) -> None:
    """Saves `account` if it is new. Nobody gets a listed student's place by typing their address."""
    course.lock()
    if account.pk and (own := membership.everyone(course).filter(user=account).first()):
        if own.dropped_at:
            raise RosterError("You were dropped from this course. Ask your instructor to restore you.")
        return
    if membership.shared_identity(course, person):
        raise RosterError("That address is already on the roster. Sign in, or ask your instructor for your own link.")
    invitations.check_room(course, 1)
    if not account.pk:
        invitations.save_account(account)
    person.course, person.user, person.role = course, account, Role.STUDENT
    person.save()
