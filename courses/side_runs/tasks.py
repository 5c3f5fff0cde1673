"""Celery's view of side runs. Someone is waiting for each and can ask again, so none is retried."""

import json
import logging
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

from celery import shared_task
from django.db import transaction
from django.utils import timezone

from courses.models import Replay, SideRun, Trial
from courses.side_runs import replays, trials

logger = logging.getLogger(__name__)

KEEP = timedelta(minutes=10)

_KINDS: dict[str, tuple[Any, Callable[[Any], object]]] = {
    "Trial": (Trial, trials.compute),
    "Replay": (Replay, replays.compute),
}


@shared_task
def perform(kind: str, pk: int) -> None:
    model, compute = _KINDS[kind]
    row = model.objects.filter(pk=pk)
    if not row.filter(claimed=False).update(claimed=True):
        return
    try:
        row.update(result=json.dumps(compute(row.get()), separators=(",", ":")))
    except Exception:
        logger.exception("%s %s failed.", kind, pk)
        row.update(failed=True)
    model.objects.filter(created_at__lt=timezone.now() - KEEP).only("pk").delete()


def start(run: SideRun) -> None:
    transaction.on_commit(partial(_enqueue, run))


def _enqueue(run: SideRun) -> None:
    try:
        perform.delay(type(run).__name__, run.pk)
    except Exception as error:
        logger.warning("The queue did not take %s: %s", run, error)
        run.failed = True
        run.save(update_fields=["failed"])
