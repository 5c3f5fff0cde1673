"""A side run's result is kept only for a while, since it can be asked for again."""

import json
from datetime import timedelta

from django.utils import timezone

from courses import jobs
from courses.models import Replay, SideRun, Trial

KEEP = timedelta(minutes=10)


def save(run: SideRun, result: object) -> None:
    jobs.move(run, jobs.State.DONE, result=json.dumps(result, separators=(",", ":")))


def drop_old() -> None:
    for model in (Trial, Replay):
        model.objects.filter(created_at__lt=timezone.now() - KEEP).only("pk").delete()
