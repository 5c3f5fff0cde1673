from django.core.validators import MinValueValidator
from django.db import models
from django.urls import reverse

from courses.models.courses import Course
from courses.models.exercises import Exercise


class Assignment(models.Model):
    """Holds terms and no scores. Those are worked out from the submissions, so they follow a change of terms."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="assignments")
    slug = models.SlugField(max_length=100)
    title = models.CharField(max_length=200)
    due_at = models.DateTimeField()
    #: For each part of each exercise. None is no limit.
    attempt_limit = models.PositiveSmallIntegerField(null=True, blank=True, validators=[MinValueValidator(1)])

    class Meta:
        ordering = ["due_at", "pk"]
        constraints = [models.UniqueConstraint(fields=["course", "slug"], name="one_assignment_per_slug")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("assignment", args=[self.course.slug, self.slug])


class AssignedExercise(models.Model):
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="assigned")
    exercise = models.ForeignKey(Exercise, models.PROTECT, related_name="assigned")
    position = models.PositiveIntegerField()
    weight = models.PositiveSmallIntegerField(default=1)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["assignment", "exercise"], name="assigned_once")]

    def __str__(self) -> str:
        return f"{self.exercise} in {self.assignment}"

    def get_absolute_url(self) -> str:
        return reverse("assigned", args=[self.assignment.course.slug, self.assignment.slug, self.exercise.slug])
