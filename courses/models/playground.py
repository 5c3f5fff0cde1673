import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

from courses.models.people import User


class PlaygroundRun(models.Model):
    """One press of Run. Its id is the secret in a share link."""

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        EXPIRED = "expired"  # its result is gone; the same programs give it again

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(User, models.CASCADE, related_name="playground_runs")
    #: An `Experiment`, as JSON.
    experiment = models.TextField()
    shared = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    state = models.CharField(max_length=20, choices=State.choices, default=State.QUEUED, db_index=True)
    claimed_at = models.DateTimeField(null=True)
    #: The viewer's document for each program, as gzipped JSON.
    result = models.BinaryField(default=b"")

    def __str__(self) -> str:
        return f"Playground run {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("playground_run", args=[self.pk])
