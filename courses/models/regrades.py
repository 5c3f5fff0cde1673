from django.db import models
from django.urls import reverse
from django.utils import timezone

from courses.models.assignments import AssignedExercise
from courses.models.exercises import ExerciseVersion
from courses.models.people import User
from courses.models.submissions import Submission
from courses.models.verdicts import Verdict


class Regrade(models.Model):
    """Every answer to an exercise, graded again by one version: first as a dry run, and then perhaps for good."""

    class Stage(models.TextChoices):
        TRYING = "trying", "Dry run in progress"
        READY = "ready", "Ready to apply"
        APPLYING = "applying", "Being applied"
        APPLIED = "applied", "Applied"
        DISCARDED = "discarded", "Discarded"

    class IfChanged(models.TextChoices):
        KEEP = "keep", "Keep their verdicts"
        CREDIT = "credit", "Give them full marks"

    version = models.ForeignKey(ExerciseVersion, models.CASCADE, related_name="regrades")
    #: None for its answers in every assignment, and in practice.
    assigned = models.ForeignKey(AssignedExercise, models.CASCADE, null=True, related_name="regrades")
    engine_version = models.TextField()
    #: For answers to a program or question that `version` no longer has.
    if_changed = models.CharField(max_length=10, choices=IfChanged.choices)
    reason = models.TextField()
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    applied_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    applied_at = models.DateTimeField(null=True)

    stage = models.CharField(max_length=10, choices=Stage.choices, default=Stage.TRYING, db_index=True)
    #: How many batches workers have claimed, and when last. A message names the batch that it is for.
    batches = models.PositiveIntegerField(default=0)
    claimed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Regrade {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("regrade", args=[self.version.exercise.course.slug, self.pk])

    @property
    def is_working(self) -> bool:
        return self.stage in (self.Stage.TRYING, self.Stage.APPLYING)


class RegradeItem(models.Model):
    """One submission in a regrade."""

    class State(models.TextChoices):
        WAITING = "waiting"
        FAILED = "failed"  # our failure, so it keeps its verdict
        SAME = "same"
        DIFFERENT = "different"
        APPLIED = "applied"

    regrade = models.ForeignKey(Regrade, models.CASCADE, related_name="items")
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="+")
    state = models.CharField(max_length=10, choices=State.choices, default=State.WAITING)
    tries = models.PositiveSmallIntegerField(default=0)
    #: Alike for the same answer to the same variant, which is graded only once.
    fingerprint = models.CharField(max_length=64, blank=True)
    #: Some part answers a program or question that has since changed.
    is_outdated = models.BooleanField(default=False)
    #: Its score at the dry run, and what that would become. An undecided verdict has none.
    before = models.FloatField(null=True)
    after = models.FloatField(null=True)
    #: The one that applying added.
    verdict = models.OneToOneField(Verdict, models.SET_NULL, null=True, related_name="regraded")
    #: A `grader.PartResult` for each part that could be graded again, before any marks.
    fresh = models.JSONField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["regrade", "state"], name="regrade_by_state"),
            models.Index(fields=["regrade", "fingerprint"], name="regrade_by_fingerprint"),
        ]

    def __str__(self) -> str:
        return f"{self.submission_id} in regrade {self.regrade_id}"
