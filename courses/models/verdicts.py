from functools import cached_property

from django.db import models

import grader
from courses.models.immutable import Immutable
from courses.models.people import User
from courses.models.submissions import Submission

WAITING_FOR_STAFF = (grader.Status.NEEDS_MARKING, grader.Status.UNDECIDED)


class Verdict(Immutable):
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="verdicts")
    engine_version = models.TextField()
    result = models.JSONField()
    # Copied out of the result, for queries.
    score = models.FloatField()
    status = models.CharField(max_length=20, db_index=True)
    #: Every part is right, but for written ones that are not marked yet.
    passed = models.BooleanField(default=False)
    #: From `courses.reuse.fingerprint`, if the result is just as the grader gave it. A null keeps the index small.
    fingerprint = models.CharField(max_length=64, null=True)  # noqa: DJ001

    class Meta:
        indexes = [models.Index(fields=["fingerprint"], condition=models.Q(fingerprint__isnull=False), name="reusable")]

    def __str__(self) -> str:
        return f"{self.status} ({self.score:.0%})"

    @cached_property
    def content(self) -> grader.Verdict:
        return grader.Verdict.from_json(self.result)


class Mistake(models.Model):
    """A misconception that a verdict names."""

    verdict = models.ForeignKey(Verdict, models.CASCADE, related_name="mistakes")
    tag = models.SlugField()

    def __str__(self) -> str:
        return self.tag


class Mark(Immutable):
    """What staff gave one part of a submission. The newest for that part counts."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="marks")
    part = models.SlugField(db_index=False)
    score = models.FloatField()
    comment = models.TextField(blank=True)
    marker = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.part}: {self.score:.0%}"
