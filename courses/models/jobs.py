from typing import ClassVar

from django.conf import settings
from django.db import models
from django.utils import timezone


class Job(models.Model):
    """Work for the playground's worker. No grade rests on it and someone can ask again, so it is tried once."""

    class State(models.TextChoices):
        IDLE = "idle"
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"  # our failure, which says nothing about the work
        EXPIRED = "expired"  # its result is gone

    PENDING = (State.QUEUED, State.RUNNING)
    #: Seconds after which the worker that claimed it is taken to have died.
    TIMEOUT: ClassVar[int] = settings.GRADING_TIMEOUT

    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    state = models.CharField(max_length=20, choices=State.choices, default=State.QUEUED, db_index=True)
    state_since = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    @property
    def is_pending(self) -> bool:
        return self.state in self.PENDING
