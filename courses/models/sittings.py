from django.db import models
from django.utils import timezone

from courses.models.assignments import Assignment
from courses.models.people import User
from courses.models.variants import Variant


class Sitting(models.Model):
    """A student has started an assignment that is timed, drawn or an exam."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="sittings")
    student = models.ForeignKey(User, models.CASCADE, related_name="sittings")
    started_at = models.DateTimeField(default=timezone.now)
    #: The ids of the `AssignedExercise`s that they were dealt, if the assignment draws.
    drawn = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["assignment", "student"], name="started_once")]

    def __str__(self) -> str:
        return f"{self.student} at {self.assignment}"


class WrongCode(models.Model):
    """A wrong guess at an exam's access code."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="wrong_codes")
    student = models.ForeignKey(User, models.CASCADE, related_name="wrong_codes")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Wrong code {self.pk}"


class TimedDraft(models.Model):
    """What is in the answer form of a timed assignment, as last saved. It is submitted when time is up."""

    variant = models.OneToOneField(Variant, models.CASCADE, related_name="timed_draft")
    #: The fields of a `Draft` as JSON, kept as text because a form can hold what PostgreSQL's JSON cannot.
    form = models.TextField()
    #: False once the sweeper has dealt with it.
    is_due = models.BooleanField(default=True, db_index=True)

    def __str__(self) -> str:
        return f"Draft of {self.variant}"
