"""A job's life. As in grading, the row is the truth, a message is a hint, and each step is a conditional UPDATE."""

import logging
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any, TypeVar

from celery import current_app
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from courses.models import Job

logger = logging.getLogger(__name__)

J = TypeVar("J", bound=Job)
State = Job.State

#: By name, because the task imports the rules that queue it.
_TASK = "courses.job_tasks.perform"


def start(job: Job) -> None:
    """Tell a worker of a queued job, once the transaction has committed."""
    transaction.on_commit(partial(_send, type(job), job.pk))


def move(job: Job, state: State, **changes: object) -> bool:
    """False, and nothing changes, if the job has moved on since it was read."""
    changes |= {"state": state, "state_since": timezone.now()}
    if not _rows(type(job)).filter(pk=job.pk, state=job.state, state_since=job.state_since).update(**changes):
        return False
    for name, value in changes.items():
        setattr(job, name, value)
    if state is State.QUEUED:
        start(job)
    return True


def perform(model: type[J], pk: object, work: Callable[[J], object]) -> None:
    """Claim the job and give it to `work`, which moves it on."""
    job = _rows(model).filter(pk=pk, state=State.QUEUED).first()
    if job and move(job, State.RUNNING):
        try:
            work(job)
        except Exception:
            logger.exception("%s failed.", job)
            move(job, State.FAILED)


def fail_abandoned(model: type[Job]) -> None:
    """Give up dead workers' jobs."""
    dead = timezone.now() - timedelta(seconds=model.TIMEOUT)
    _rows(model).filter(state=State.RUNNING, state_since__lt=dead).update(state=State.FAILED)


def send_overdue(model: type[Job]) -> None:
    """Send again the jobs that have waited longer than a message takes."""
    overdue = timezone.now() - timedelta(seconds=settings.SWEEP_INTERVAL)
    waiting = _rows(model).filter(state=State.QUEUED, state_since__lt=overdue)
    for pk in waiting.order_by("state_since").values_list("pk", flat=True):
        _send(model, pk)


def _rows(model: type[Job]) -> QuerySet[Any]:
    return model._default_manager.all()


def _send(model: type[Job], pk: object) -> None:
    """Never raises: the next sweep sends what could not be sent."""
    try:
        current_app.send_task(_TASK, [model.__name__, str(pk)], time_limit=model.TIMEOUT)
    except Exception as error:
        logger.warning("%s %s is saved, but the queue did not take it: %s", model.__name__, pk, error)
