"""One-time links to a place in a course.

Inviting never touches an account that exists, so it can neither take one over nor tell that it is there. It makes an
inactive account to hold the place. The invited person makes that account theirs, or moves the place to one they have.
"""

import secrets
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.urls import reverse

from courses import relations, sign_in_links
from courses.models import Course, Enrolment, Invitation, Role, User
from courses.roster.entries import IDENTITIES, MAX_PEOPLE, RosterError


def check_room(course: Course, newcomers: int) -> None:
    if newcomers and Enrolment.with_dropped.filter(course=course).count() + newcomers > MAX_PEOPLE:
        raise RosterError(f"A course holds at most {MAX_PEOPLE:,} people, those who were dropped included.")


def invite(course: Course, people: list[Enrolment]) -> None:
    """Saves the enrolments. Call it with the course locked."""
    check_room(course, len(people))
    unusable = make_password(None)
    holders = [User(username=f"invited-{secrets.token_hex(8)}", password=unusable, is_active=False) for _ in people]
    for person, holder in zip(people, User.objects.bulk_create(holders), strict=True):
        person.course, person.user = course, holder
    Invitation.objects.bulk_create(Invitation(enrolment=person) for person in Enrolment.objects.bulk_create(people))


def pending() -> QuerySet[Invitation]:
    unused = Invitation.objects.filter(enrolment__user__is_active=False, enrolment__user__last_login=None)
    usable = unused.filter(enrolment__dropped_at=None, enrolment__course__archived_at=None)
    return usable.select_related("enrolment__user", "enrolment__course")


def handed_out_by(staff: Enrolment) -> QuerySet[Invitation]:
    """An assistant who held a link for staff could use it to become an instructor."""
    in_course = pending().filter(enrolment__course=staff.course)
    return in_course if staff.is_instructor else in_course.filter(enrolment__role=Role.STUDENT)


def path_for(invitation: Invitation) -> str:
    holder = invitation.enrolment.user
    return reverse("invitation", args=[holder.pk, sign_in_links.TOKENS.make_token(holder)])


def days_valid() -> int:
    return timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT).days


def find(user_id: int, token: str) -> Invitation | None:
    invitation = pending().filter(enrolment__user=user_id).first()
    return invitation if invitation and sign_in_links.TOKENS.check_token(invitation.enrolment.user, token) else None


def withdraw(people: QuerySet[Enrolment]) -> None:
    """Every link made for them so far stops working, since a token is made from the account's password."""
    waiting = Invitation.objects.filter(enrolment__in=people)
    User.objects.filter(is_active=False, pk__in=waiting.values("enrolment__user")).update(password=make_password(None))
    waiting.update(mail=Invitation.Mail.UNSENT, mail_error="")


@transaction.atomic
def accept_as_new(invitation: Invitation, account: User) -> User:
    """`account` is unsaved, and gives its name and password to the one that held the place."""
    _use_up(invitation)
    account.pk = invitation.enrolment.user_id
    save_account(account)
    return account


def save_account(account: User) -> None:
    try:
        account.save()
    except IntegrityError:  # since the form checked it
        raise RosterError("That username is taken.") from None


def obstacle(invitation: Invitation, user: User) -> str | None:
    """Why this user cannot take the place. A student who joined by code can, and the two entries become one."""
    place = invitation.enrolment
    own = Enrolment.with_dropped.filter(course=place.course, user=user).first()
    if own is None:
        return None
    ids = [(getattr(own, field), getattr(place, field)) for field in ("student_id", "canvas_id")]
    is_someone_else = any(mine and theirs and mine != theirs for mine, theirs in ids)
    if is_someone_else or (own.dropped_at is None and (own.is_staff or place.is_staff)):
        return f"You are signed in as {user.username}, who has another place in this course."
    return None


@transaction.atomic
def accept_as(invitation: Invitation, user: User) -> None:
    """What staff have already attached to the place goes with it."""
    _use_up(invitation)
    if reason := obstacle(invitation, user):
        raise RosterError(reason)
    place, holder = invitation.enrolment, invitation.enrolment.user
    try:
        if own := Enrolment.with_dropped.filter(course=place.course, user=user).first():
            _merge(place, own)
        relations.hand_over(holder, user)
    except IntegrityError:
        raise RosterError("Your two places in this course cannot be joined. Ask your instructor.") from None


def _merge(place: Enrolment, own: Enrolment) -> None:
    for field in ("name", "section", "role", *IDENTITIES):
        setattr(own, field, getattr(place, field) or getattr(own, field))
    own.dropped_at = None
    own.save()
    relations.hand_over(place, own)


def _use_up(invitation: Invitation) -> None:
    invitation.enrolment.course.lock()
    as_found = pending().filter(pk=invitation.pk, enrolment__user__password=invitation.enrolment.user.password)
    if not as_found.delete()[0]:
        raise RosterError("That link has just been used or withdrawn.")
