from django.db import models
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone

from courses.models.exercises import ExerciseVersion
from courses.models.people import User
from courses.models.variants import Variant


class State(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    GRADED = "graded"
    FAILED = "failed"  # our failure, which says nothing about the answer


PENDING = (State.QUEUED, State.RUNNING)
#: Queued submissions are graded in this order.
PLACE_IN_LINE = Coalesce("claimed_at", "submitted_at")


class Submission(models.Model):
    student = models.ForeignKey(User, models.CASCADE, related_name="submissions")
    version = models.ForeignKey(ExerciseVersion, models.PROTECT, related_name="submissions")
    variant = models.ForeignKey(Variant, models.RESTRICT, related_name="submissions")
    answer = models.JSONField()
    submitted_at = models.DateTimeField(default=timezone.now)
    #: It holds an attempt from the start, and gives it back for good if we fail or cannot decide.
    is_attempt = models.BooleanField(default=True)

    state = models.CharField(max_length=20, choices=State.choices, default=State.QUEUED, db_index=True)
    #: How many times a worker has claimed it, and when last. While it is queued, `claimed_at` is its place
    #: in the line.
    tries = models.PositiveSmallIntegerField(default=0)
    claimed_at = models.DateTimeField(null=True)
    #: The one of its `verdicts` that counts.
    verdict = models.OneToOneField("Verdict", models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["-id"]
        indexes = [
            models.Index(fields=["student", "submitted_at"], name="submitted_lately"),
            models.Index("state", PLACE_IN_LINE, "id", condition=models.Q(state=State.QUEUED), name="submission_line"),
        ]

    def __str__(self) -> str:
        return f"Submission {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("submission", args=[self.pk])

    @property
    def is_pending(self) -> bool:
        return self.state in PENDING


class Receipt(models.Model):
    """An idempotency key, and the submission that it got. Keys that brought the same answer may share one."""

    student = models.ForeignKey(User, models.CASCADE, related_name="receipts", db_index=False)
    key = models.CharField(max_length=100)
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="receipts")
    created_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["student", "key"], name="one_receipt_per_key")]

    def __str__(self) -> str:
        return self.key
