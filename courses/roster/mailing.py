"""Mails invitations. A page only queues them, and a worker sends a few at a time."""

import smtplib
import time

from celery import shared_task
from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db.models import QuerySet
from django.template.loader import render_to_string

from courses.models import Invitation
from courses.roster import invitations
from courses.roster.entries import tidy

Mail = Invitation.Mail
#: Seconds after which a round starts no further message, and leaves the worker to others.
ROUND = 1.5


def queue(chosen: QuerySet[Invitation]) -> int:
    """Returns how many have an address."""
    return chosen.exclude(enrolment__email="").update(mail=Mail.QUEUED, mail_error="")


@shared_task
def send_queued() -> None:
    queued = invitations.pending().filter(mail=Mail.QUEUED).order_by("pk")
    if not queued.exists():
        return
    deadline = time.monotonic() + ROUND
    connection = get_connection()
    try:
        connection.open()
    except OSError as error:
        queued.update(mail=Mail.FAILED, mail_error=f"The mail server cannot be used: {_reason(error)}")
        return
    with connection:
        while invitation := queued.first():
            _send(invitation, _message(invitation, connection))
            if time.monotonic() > deadline:
                break


def _send(invitation: Invitation, message: EmailMessage) -> None:
    row = Invitation.objects.filter(pk=invitation.pk)
    # The claim is what staff should see if this process dies before it knows more.
    if not row.filter(mail=Mail.QUEUED).update(mail=Mail.FAILED, mail_error="Sending was interrupted."):
        return
    claimed = row.filter(mail=Mail.FAILED)
    try:
        message.send()
    except (OSError, ValueError) as error:
        claimed.update(mail_error=f"The mail server did not take it: {_reason(error)}")
    else:
        claimed.update(mail=Mail.SENT, mail_error="")


def _message(invitation: Invitation, connection: BaseEmailBackend) -> EmailMessage:
    person = invitation.enrolment
    context = {"person": person, "link": settings.PUBLIC_ORIGIN + invitations.path_for(invitation)}
    body = render_to_string("courses/roster/invitation.txt", context | {"days": invitations.days_valid()})
    return EmailMessage(f"Join {tidy(person.course.title)} on Looplab", body, to=[person.email], connection=connection)


def _reason(error: Exception) -> str:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        error = smtplib.SMTPResponseException(*next(iter(error.recipients.values())))
    detail = error.smtp_error if isinstance(error, smtplib.SMTPResponseException) else str(error)
    return tidy(detail.decode(errors="replace") if isinstance(detail, bytes) else detail)[:200]
