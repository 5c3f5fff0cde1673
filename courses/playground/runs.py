"""Makes, performs and drops the playground's runs."""

import gzip
import json
from datetime import timedelta
from functools import lru_cache

from django.db import transaction
from django.utils import timezone

import simulator
from courses import jobs
from courses.models import PlaygroundRun, User
from courses.playground.experiment import Experiment
from courses.rate_limits import Rate, TooFastError
from courses.viewer.document import ROOM, Json, likely_outcome, viewer_document, without_idle_files
from simulator import Budget, Program

State = PlaygroundRun.State

#: For each user.
MAX_PENDING = 3
RATES = Rate("run programs", 20), Rate("run programs", 1000, "day")
_PENDING_WAIT = 2
#: Someone is waiting, so the search for other outcomes is a short one.
SEARCH = Budget(schedules=100, fuel=Budget().fuel // 2)
MAX_OUTCOMES = 8
#: A page fetches its result at once, and whoever opens a link runs the programs anew.
KEEP_RESULT = timedelta(minutes=10)
KEEP_UNSHARED = timedelta(days=7)


@transaction.atomic
def create(owner: User, experiment: Experiment) -> PlaygroundRun:
    """Raises `TooFastError`."""
    owner.lock()
    runs = owner.playground_runs
    if runs.filter(state__in=PlaygroundRun.PENDING).count() >= MAX_PENDING:
        raise TooFastError("Your earlier runs have not finished yet.", _PENDING_WAIT)
    for rate in RATES:
        rate.check_rows(runs.all())
    return runs.create(experiment=experiment.model_dump_json())


def perform(run: PlaygroundRun) -> None:
    jobs.move(run, State.DONE, result=_result(run.experiment))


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


def drop_old() -> None:
    now, runs = timezone.now(), PlaygroundRun.objects
    stale = runs.filter(state__in=(State.QUEUED, State.DONE), created_at__lt=now - KEEP_RESULT)
    stale.update(state=State.EXPIRED, result=b"")
    runs.filter(shared=False, created_at__lt=now - KEEP_UNSHARED).delete()
