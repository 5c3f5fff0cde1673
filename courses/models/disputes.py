from django.db import models

from courses.models.exercises import Exercise
from courses.models.immutable import Immutable
from courses.models.people import User
from courses.models.submissions import Submission


class Dispute(Immutable):
    """A student's report of a problem with a verdict. It is open until it has a reply."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="disputes")
    message = models.TextField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Dispute {self.pk}"


class Reply(Immutable):
    dispute = models.ForeignKey(Dispute, models.CASCADE, related_name="replies")
    #: What staff did about it, as a sentence. Empty if they only replied.
    outcome = models.TextField(blank=True)
    text = models.TextField()
    author = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "replies"

    def __str__(self) -> str:
        return f"Reply {self.pk}"


class Acceptance(Immutable):
    """One answer to one question gets full marks, whoever gives it. The newest for a fingerprint counts."""

    exercise = models.ForeignKey(Exercise, models.CASCADE, related_name="acceptances")
    #: From `courses.fingerprints.of_answer`. So the row holds nothing of the student who reported it.
    fingerprint = models.CharField(max_length=64)
    is_withdrawn = models.BooleanField(default=False)
    reason = models.TextField()
    author = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Acceptance {self.pk}"
