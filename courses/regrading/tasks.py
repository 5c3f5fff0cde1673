"""Celery's view of regrades. They share the playground's queue, so no live submission waits behind one."""

import logging

from celery import shared_task

from courses.regrading import batches

logger = logging.getLogger(__name__)


@shared_task
def work(regrade_id: int, batch: int) -> None:
    if batches.work(regrade_id, batch):
        enqueue(regrade_id, batch + 1)


def resume_stalled() -> None:
    for regrade_id, batch in batches.stalled():
        enqueue(regrade_id, batch)


def enqueue(regrade_id: int, batch: int) -> None:
    """Never raises: a later sweep sends what could not be sent."""
    try:
        work.delay(regrade_id, batch)
    except Exception as error:
        logger.warning("Regrade %s is saved, but the queue did not take it: %s", regrade_id, error)
