from django.conf import settings
from django.db import models
from django.urls import reverse

from courses.models.courses import Course
from courses.models.exercises import Exercise, ExerciseVersion
from courses.models.jobs import Job
from courses.models.people import User


class AuthorsJob(Job):
    """Something that an author has handed in, and that a worker must try on the simulator."""

    TIMEOUT = settings.AUTHORING_TIMEOUT

    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    state = models.CharField(max_length=20, choices=Job.State.choices, default=Job.State.IDLE, db_index=True)

    class Meta:
        abstract = True


class Revision(AuthorsJob):
    """One save of an exercise's folder, sound or not. The draft is the newest that was not refused."""

    exercise = models.ForeignKey(Exercise, models.CASCADE, related_name="revisions")
    files = models.JSONField()
    #: The exercise's newest version when this was saved, or the one that this became.
    version = models.ForeignKey(ExerciseVersion, models.CASCADE, null=True, related_name="+")
    #: It was made from a draft that someone had saved over meanwhile.
    refused = models.BooleanField(default=False)
    #: A `Findings`, as JSON. Only the draft keeps it.
    findings = models.TextField(default="")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Save {self.pk} of {self.exercise}"

    def get_absolute_url(self) -> str:
        return reverse("authoring_save", args=[self.exercise.course.slug, self.exercise.slug, self.pk])


class CourseImport(AuthorsJob):
    """An uploaded zip. It is checked, then shown to its author, and changes the course once they confirm."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="imports")
    archive = models.BinaryField()
    #: How many of its exercises have been verified, of how many.
    verified = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    problems = models.JSONField(default=list)
    changes = models.JSONField(default=list)
    confirmed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Import {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("authoring_import", args=[self.course.slug, self.pk])
