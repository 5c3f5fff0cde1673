"""Celery's view of grading. A message holds an id and nothing else: the database is the truth."""

import logging

from celery import shared_task
from celery.signals import worker_process_init

import simulator
from courses import grading

logger = logging.getLogger(__name__)


@shared_task
def grade_submission(submission_id: int) -> None:
    grading.grade(submission_id)


@shared_task
def sweep() -> None:
    for submission_id in grading.recover_stuck():
        enqueue(submission_id)


def enqueue(submission_id: int) -> None:
    """Never raises: the submission is saved already, and the next sweep sends what could not be sent."""
    try:
        grade_submission.delay(submission_id)
    except Exception as error:
        logger.warning("Submission %s is saved, but the queue did not take it: %s", submission_id, error)


@worker_process_init.connect
def load_engine(**_signal: object) -> None:
    simulator.warm_up()
