"""Celery's view of grading. A message says only that there is work: the database says whose turn it is."""

import logging
import time
from datetime import datetime

from celery import shared_task
from celery.signals import worker_process_init
from django.conf import settings
from django.utils import timezone

import simulator
from courses import grading, queues
from courses.outages import DATABASE_OUTAGE

logger = logging.getLogger(__name__)

#: A task takes on submissions for this long. Between tasks Celery can stop the process, or replace one that has grown.
SHIFT_SECONDS = 0.2

#: When this sweeper last found the database down or full.
_last_outage: datetime | None = None


@shared_task
def grade_next() -> None:
    """Goes on to those that wait, since a message costs a good part of what a verdict does."""
    ends = time.monotonic() + SHIFT_SECONDS
    try:
        while grading.grade_next():
            if time.monotonic() >= ends:
                _call_worker()  # a student's other messages may have come and gone while this one was graded
                break
    except DATABASE_OUTAGE as error:
        logger.warning("Grading waits for the database: %s", error)


@shared_task
def sweep() -> None:
    """Sends only as many messages as the queue lacks, so a backlog is never filled with repeats."""
    global _last_outage
    try:
        grading.release_expired(_last_outage)
        overdue = grading.students_overdue()
    except DATABASE_OUTAGE:
        _last_outage = timezone.now()
        raise
    if overdue and (sent := queues.length(settings.GRADING_QUEUE)) is not None:
        for _ in range(overdue - sent):
            if not _call_worker():
                break


def enqueue(submission_id: int) -> None:
    """Never raises: the submission is saved already, and the next sweep sends what could not be sent."""
    logger.info("Submission %s is saved.", submission_id, extra={"submission": submission_id})
    _call_worker(submission=submission_id)


def _call_worker(**facts: int) -> bool:
    try:
        grade_next.delay()
    except Exception as error:
        logger.warning("Grading waits for the queue: %s", error, extra=facts)
        return False
    return True


@worker_process_init.connect
def load_engine(**_signal: object) -> None:
    simulator.warm_up()
