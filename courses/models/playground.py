import uuid

from django.db import models
from django.urls import reverse

from courses.models.jobs import Job
from courses.models.people import User


class PlaygroundRun(Job):
    """One press of Run. Its id is the secret in a share link."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(User, models.CASCADE, related_name="playground_runs")
    #: An `Experiment`, as JSON.
    experiment = models.TextField()
    shared = models.BooleanField(default=False)
    #: The viewer's document for each program, as gzipped JSON.
    result = models.BinaryField(default=b"")

    def __str__(self) -> str:
        return f"Playground run {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("playground_run", args=[self.pk])
