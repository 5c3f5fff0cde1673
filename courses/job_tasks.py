"""Celery's view of jobs. The settings route these tasks to the playground's queue, away from grading."""

import os
from collections.abc import Callable
from typing import Any

from celery import shared_task
from celery.signals import celeryd_init
from django.conf import settings

from courses import explorations, jobs, queues
from courses.authoring import checking, uploads
from courses.models import CourseImport, Job, PlaygroundRun, Replay, Revision, Trial
from courses.playground import runs
from courses.regrading.tasks import resume_stalled
from courses.side_runs import replays, results, trials

_WORK: dict[type[Job], Callable[[Any], None]] = {
    PlaygroundRun: runs.perform,
    Trial: trials.perform,
    Replay: replays.perform,
    Revision: checking.check,
    CourseImport: uploads.advance,
}
_MODELS = {model.__name__: model for model in _WORK}


@shared_task
def perform(kind: str, pk: str) -> None:
    model = _MODELS[kind]
    jobs.perform(model, pk, _WORK[model])


@shared_task
def sweep() -> None:
    runs.drop_old()
    results.drop_old()
    explorations.drop_old()
    for model in _WORK:
        jobs.fail_abandoned(model)
    if queues.length(settings.PLAYGROUND_QUEUE) == 0:  # or else they may just be waiting their turn
        for model in _WORK:
            jobs.send_overdue(model)
        resume_stalled()


@celeryd_init.connect
def yield_to_grading(options: dict[str, Any], **_signal: object) -> None:
    """A worker that serves only the playground's queue asks for the CPU less urgently than the rest of the site."""
    if options.get("queues") == [settings.PLAYGROUND_QUEUE]:
        os.nice(10)
