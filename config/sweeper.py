"""Celery beat's scheduler. It runs the sweeps itself, since they must go on when the queue is long, down or full."""

import logging
from typing import Any

from celery import beat
from django.db import close_old_connections

from courses.outages import DATABASE_OUTAGE

logger = logging.getLogger(__name__)


class Scheduler(beat.Scheduler):
    def apply_entry(self, entry: beat.ScheduleEntry, producer: Any = None) -> None:
        """An entry that names a queue goes to that queue's worker."""
        close_old_connections()
        task = self.app.tasks[entry.task]
        try:
            if "queue" in entry.options:
                task.apply_async(**entry.options)
            else:
                task()
        except DATABASE_OUTAGE as error:
            logger.warning("%s waits for the database: %s", entry.task, error)
        except Exception:
            logger.exception("%s failed.", entry.task)

    @property
    def producer(self) -> None:
        """Beat's own would hold up every tick until the queue could be reached."""
