from django.db import models
from django.urls import reverse
from django.utils import timezone

import grader
from courses.models.exercises import ExerciseVersion
from courses.models.immutable import Immutable
from courses.models.people import User


class State(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    GRADED = "graded"
    FAILED = "failed"  # our failure, which says nothing about the answer


class Submission(models.Model):
    student = models.ForeignKey(User, models.CASCADE, related_name="submissions")
    version = models.ForeignKey(ExerciseVersion, models.PROTECT, related_name="submissions")
    answer = models.JSONField()
    submitted_at = models.DateTimeField(default=timezone.now)

    state = models.CharField(max_length=20, choices=State.choices, default=State.QUEUED, db_index=True)
    #: How many times a worker has claimed it, and when last.
    tries = models.PositiveSmallIntegerField(default=0)
    claimed_at = models.DateTimeField(null=True)
    #: The one of its `verdicts` that counts.
    verdict = models.OneToOneField("Verdict", models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Submission {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("submission", args=[self.pk])

    @property
    def is_pending(self) -> bool:
        return self.state in (State.QUEUED, State.RUNNING)


class Verdict(Immutable):
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="verdicts")
    engine_version = models.TextField()
    result = models.JSONField()
    # Copied out of the result, for queries.
    score = models.FloatField()
    status = models.CharField(max_length=20)

    def __str__(self) -> str:
        return f"{self.status} ({self.score:.0%})"

    @property
    def feedback(self) -> tuple[grader.Feedback, ...]:
        return grader.Verdict.from_json(self.result).feedback
