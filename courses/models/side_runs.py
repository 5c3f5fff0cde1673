import json
from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from courses.models.jobs import Job
from courses.models.variants import Variant
from courses.models.verdicts import Verdict


class SideRun(Job):
    """A run of a student's answer that is not graded. Its row is soon deleted."""

    #: JSON, kept as text because a program can print what PostgreSQL's JSON cannot hold.
    result = models.TextField(blank=True)

    class Meta:
        abstract = True

    @property
    def content(self) -> object:
        return json.loads(self.result)

    @property
    def is_pending(self) -> bool:
        """False too once it has waited so long that it is better asked for again."""
        patience = timedelta(seconds=2 * self.TIMEOUT)
        return super().is_pending and timezone.now() < self.created_at + patience


class Trial(SideRun):
    """A student's code in the visible scenarios. The result is a list of `grader.ScenarioRun`."""

    variant = models.ForeignKey(Variant, models.CASCADE, related_name="trials")
    part = models.SlugField(db_index=False)
    answer = models.JSONField()

    def __str__(self) -> str:
        return f"Trial {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("trial", args=[self.pk])


class Replay(SideRun):
    """The run that shows the mistake in one part. The result is the viewer's document."""

    verdict = models.ForeignKey(Verdict, models.CASCADE, related_name="replays")
    part = models.SlugField(db_index=False)
    #: If not, the document holds nothing past the first wrong step.
    is_whole = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["verdict", "part", "is_whole"], name="replayed_once")]

    def __str__(self) -> str:
        return f"Replay {self.pk}"
