from functools import cached_property

from django.db import models

import grader
from courses.models.assignments import AssignedExercise
from courses.models.exercises import ExerciseVersion
from courses.models.people import User


class Variant(models.Model):
    """One student's copy of an exercise. They work on their newest, and what it asks never changes."""

    student = models.ForeignKey(User, models.CASCADE, related_name="variants")
    version = models.ForeignKey(ExerciseVersion, models.PROTECT, related_name="variants")
    #: None for practice.
    assigned = models.ForeignKey(AssignedExercise, models.PROTECT, null=True, related_name="variants")
    #: Passed on to the variant of a later version.
    seed = models.PositiveIntegerField()
    #: A `grader.Variant`. Pages show `instance`, never this.
    data = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)

    #: How many hints the student has asked for, by part id. The exercise's own are under "".
    hints_shown = models.JSONField(default=dict)
    #: In practice, the student has asked for the answer.
    given_up = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Variant {self.pk}"

    def get_absolute_url(self) -> str:
        return (self.assigned or self.version.exercise).get_absolute_url()

    @cached_property
    def instance(self) -> grader.Instance:
        return grader.instantiate(self.version.content, grader.Variant.from_json(self.data))
