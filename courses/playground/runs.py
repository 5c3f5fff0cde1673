"""A run's life. As in grading, each step is a conditional UPDATE; but a run that fails is not tried again."""

import gzip
import json
import logging
from datetime import timedelta
from functools import lru_cache
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils import timezone

import simulator
from courses.models import PlaygroundRun, User
from courses.playground.experiment import Experiment
from courses.viewer.document import ROOM, Json, likely_outcome, viewer_document, without_idle_files
from simulator import Budget, Program

logger = logging.getLogger(__name__)

State = PlaygroundRun.State
PENDING = (State.QUEUED, State.RUNNING)

#: For each user.
MAX_PENDING = 3
RATES = {"minute": (20, timedelta(minutes=1)), "day": (1000, timedelta(days=1))}
#: Someone is waiting, so the search for other outcomes is a short one.
SEARCH = Budget(schedules=100, fuel=Budget().fuel // 2)
MAX_OUTCOMES = 8
#: A page fetches its result at once, and whoever opens a link runs the programs anew.
KEEP_RESULT = timedelta(minutes=10)
KEEP_UNSHARED = timedelta(days=7)


class TooManyRuns(Exception):
    """The message is for the user."""


def create(owner: User, experiment: Experiment) -> PlaygroundRun:
    """Raises `TooManyRuns`."""
    with transaction.atomic():
        # The lock makes parallel requests count each other. It lets the user's submissions be saved meanwhile.
        runs = User.objects.select_for_update(no_key=True).get(pk=owner.pk).playground_runs
        if runs.filter(state__in=PENDING).count() >= MAX_PENDING:
            raise TooManyRuns("Your earlier runs have not finished yet. Try again in a moment.")
        for period, (most, length) in RATES.items():
            if runs.filter(created_at__gt=timezone.now() - length).count() >= most:
                raise TooManyRuns(f"The playground allows {most:,} runs a {period}. Try again later.")
        return runs.create(experiment=experiment.model_dump_json())


def perform(run_id: UUID | str) -> None:
    row = PlaygroundRun.objects.filter(pk=run_id)
    if not row.filter(state=State.QUEUED).update(state=State.RUNNING, claimed_at=timezone.now()):
        return
    held = row.filter(state=State.RUNNING)
    try:
        held.update(state=State.DONE, result=_result(row.get().experiment))
    except Exception:
        logger.exception("Playground run %s failed.", run_id)
        held.update(state=State.FAILED)


@lru_cache(maxsize=32)  # a class opens the same example or link together
def _result(experiment: str) -> bytes:
    programs = [setup.to_program() for setup in Experiment.from_json(experiment).setups]
    documents = [_outcomes(*programs)] if len(programs) == 1 else list(map(_likely_run, programs))
    return gzip.compress(json.dumps(documents, separators=(",", ":")).encode(), compresslevel=3)


def _outcomes(program: Program) -> Json:
    found = simulator.explore(program, SEARCH, rare=False)
    outcomes = found.outcomes[:MAX_OUTCOMES]
    complete = found.ordinary_complete and len(outcomes) == len(found.outcomes)
    shown = without_idle_files(program, outcomes)
    return viewer_document(shown, outcomes, complete=complete, room=ROOM // len(outcomes))


def _likely_run(program: Program) -> Json:
    outcomes = likely_outcome(program)
    return viewer_document(without_idle_files(program, outcomes), outcomes)


def tidy() -> list[UUID]:
    """Give up dead workers' runs, drop what is old, and name the runs that have waited longer than a message takes."""
    now, runs = timezone.now(), PlaygroundRun.objects
    dead = now - timedelta(seconds=settings.GRADING_TIMEOUT)
    runs.filter(state=State.RUNNING, claimed_at__lt=dead).update(state=State.FAILED)
    stale = runs.filter(state__in=(State.QUEUED, State.DONE), created_at__lt=now - KEEP_RESULT)
    stale.update(state=State.EXPIRED, result=b"")
    runs.filter(shared=False, created_at__lt=now - KEEP_UNSHARED).delete()
    waiting = runs.filter(state=State.QUEUED, created_at__lt=now - timedelta(seconds=settings.SWEEP_INTERVAL))
    return list(waiting.order_by("created_at").values_list("pk", flat=True))
