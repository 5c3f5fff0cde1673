from functools import cached_property, lru_cache

from django.db import models
from django.urls import reverse

import grader
from courses.models.courses import Course
from courses.models.immutable import Immutable
from courses.models.people import User


class Exercise(models.Model):
    """An exercise's place in a course. What it says is in its versions."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="exercises")
    slug = models.SlugField(max_length=100)
    unit = models.SlugField(max_length=100, db_index=False)
    position = models.PositiveIntegerField()
    #: What students are given. None once the exercise is withdrawn, which keeps its submissions.
    current = models.OneToOneField("ExerciseVersion", models.SET_NULL, null=True, related_name="+")
    #: An instructor has changed what it says, or where it stands, so the built-in library no longer does.
    edited = models.BooleanField(default=False)
    moved = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["course", "slug"], name="one_slug_per_course")]

    def __str__(self) -> str:
        return self.slug

    def get_absolute_url(self) -> str:
        return reverse("exercise", args=[self.course.slug, self.slug])


class ExerciseVersion(Immutable):
    exercise = models.ForeignKey(Exercise, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    #: The whole folder, solutions included. Pages show a variant's `instance`, never this.
    files = models.JSONField()
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    # Copied out of the files, so that lists need not read them.
    kind = models.TextField()
    title = models.TextField()
    topic = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["exercise", "number"], name="one_version_per_number")]

    def __str__(self) -> str:
        return f"{self.title}, version {self.number}"

    @cached_property
    def content(self) -> grader.Exercise:
        return _parse(tuple(sorted(self.files.items())))


@lru_cache(maxsize=256)
def _parse(files: tuple[tuple[str, str], ...]) -> grader.Exercise:
    return grader.Exercise.from_files(dict(files))
