"""Celery's view of the playground. The settings route these tasks to a queue of their own."""

import logging
import os
from typing import Any
from uuid import UUID

from celery import shared_task
from celery.signals import celeryd_init
from django.conf import settings

from courses.playground import runs

logger = logging.getLogger(__name__)


@shared_task
def perform(run_id: str) -> None:
    runs.perform(run_id)


@shared_task
def sweep() -> None:
    for run_id in runs.tidy():
        enqueue(run_id)


def enqueue(run_id: UUID) -> None:
    """Never raises: the next sweep sends what could not be sent."""
    try:
        perform.delay(str(run_id))
    except Exception as error:
        logger.warning("Playground run %s is saved, but the queue did not take it: %s", run_id, error)


@celeryd_init.connect
def yield_to_grading(options: dict[str, Any], **_signal: object) -> None:
    """A worker that serves only the playground asks for the CPU less urgently than the rest of the site."""
    if options.get("queues") == [settings.PLAYGROUND_QUEUE]:
        os.nice(10)
