import secrets
from datetime import datetime
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse

from courses.models.courses import Course
from courses.models.exercises import Exercise, ExerciseVersion


class Counts(models.TextChoices):
    BEST = "best", "The best attempt"
    LAST = "last", "The last attempt"


class Reveal(models.TextChoices):
    """Soonest first."""

    AT_ONCE = "at-once", "At once"
    FINISHED = "finished", "When no more can be submitted"
    CLOSED = "closed", "When it has closed for everyone"
    NEVER = "never", "Held back until released"


def new_access_code() -> str:
    return f"{secrets.randbelow(10**8):08}"


class Assignment(models.Model):
    """Holds terms and no scores. Those are worked out from the submissions, so they follow a change of terms."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="assignments")
    slug = models.SlugField(max_length=100)
    title = models.CharField(max_length=200)

    #: None is open from the start.
    opens_at = models.DateTimeField(null=True, blank=True)
    due_at = models.DateTimeField()
    #: None takes no late work.
    closes_at = models.DateTimeField(null=True, blank=True)
    #: Percent of an attempt's score, for each 24 hours begun after the due time.
    late_penalty = models.PositiveSmallIntegerField(default=0, validators=[MaxValueValidator(100)])

    #: For each exercise. None is no limit.
    attempt_limit = models.PositiveSmallIntegerField(null=True, blank=True, validators=[MinValueValidator(1)])
    counts = models.CharField(max_length=10, choices=Counts.choices, default=Counts.BEST)
    #: How many of the exercises each student is dealt. None is all.
    draw = models.PositiveSmallIntegerField(null=True, blank=True, validators=[MinValueValidator(1)])
    #: In minutes, from when the student starts.
    time_limit = models.PositiveSmallIntegerField(null=True, blank=True, validators=[MinValueValidator(1)])

    show_scores = models.CharField(max_length=10, choices=Reveal.choices, default=Reveal.AT_ONCE)
    show_feedback = models.CharField(max_length=10, choices=Reveal.choices, default=Reveal.AT_ONCE)
    show_solutions = models.CharField(max_length=10, choices=Reveal.choices[1:], default=Reveal.FINISHED)

    is_exam = models.BooleanField(default=False)
    #: Not editable, which keeps it out of exports and copies.
    access_code = models.CharField(max_length=20, default=new_access_code, editable=False)

    class Meta:
        ordering = ["due_at", "pk"]
        constraints = [models.UniqueConstraint(fields=["course", "slug"], name="one_assignment_per_slug")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("assignment", args=[self.course.slug, self.slug])

    def clean(self) -> None:
        problems = misordered(self.opens_at, self.due_at, self.closes_at)
        if self.late_penalty and not self.closes_at:
            problems["late_penalty"] = "A late penalty needs a close time. Without one, no late work is taken."
        if self.is_exam and not self.opens_at:
            problems["is_exam"] = "An exam needs an open time, since practice is off while it is open."
        delay = {value: index for index, value in enumerate(Reveal.values)}
        if delay.get(self.show_feedback, 0) < delay.get(self.show_scores, 0):
            problems["show_feedback"] = "Feedback gives the score away, so it cannot be shown before scores."
        if delay.get(self.show_solutions, 0) < delay.get(self.show_feedback, 0):
            problems["show_solutions"] = "Solutions cannot be shown before feedback."
        if problems:
            raise ValidationError(problems)

    @property
    def needs_start(self) -> bool:
        """A student sees no exercise until they have a `Sitting`."""
        return bool(self.time_limit or self.draw or self.is_exam)


def misordered(opens_at: datetime | None, due_at: datetime | None, closes_at: datetime | None) -> dict[str, str]:
    """What is wrong, by field."""
    problems = {}
    if opens_at and due_at and opens_at >= due_at:
        problems["opens_at"] = "It must open before it is due."
    if closes_at and due_at and closes_at < due_at:
        problems["closes_at"] = "It cannot close before it is due."
    return problems


class AssignedExercise(models.Model):
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="assigned")
    exercise = models.ForeignKey(Exercise, models.PROTECT, related_name="assigned")
    #: What students are given here, whatever is published later. At first, the newest.
    version = models.ForeignKey(ExerciseVersion, models.PROTECT, related_name="assigned", blank=True)
    position = models.PositiveIntegerField()
    weight = models.PositiveSmallIntegerField(default=1)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["assignment", "exercise"], name="assigned_once")]

    def __str__(self) -> str:
        return f"{self.exercise} in {self.assignment}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.clean()
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("assigned", args=[self.assignment.course.slug, self.assignment.slug, self.exercise.slug])

    def clean(self) -> None:
        if not self.version_id:
            if not (newest := self.exercise.versions.order_by("number").last()):
                raise ValidationError(f"{self.exercise} has never been published.")
            self.version = newest
