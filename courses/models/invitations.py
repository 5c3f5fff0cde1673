from django.db import models

from courses.models.courses import Enrolment


class Invitation(models.Model):
    """Marks an enrolment whose account the roster made to hold the place. It goes when the person accepts."""

    class Mail(models.TextChoices):
        UNSENT = "unsent"
        QUEUED = "queued"
        SENT = "sent"
        FAILED = "failed"

    enrolment = models.OneToOneField(Enrolment, models.CASCADE, related_name="invitation")
    mail = models.CharField(max_length=20, choices=Mail.choices, default=Mail.UNSENT, db_index=True)
    mail_error = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Invitation {self.pk}"
