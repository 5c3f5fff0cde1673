"""The Celery app: `celery -A config.celery worker`."""

import gc

from celery import Celery, Task, signals
from django.conf import settings
from django.db import close_old_connections

from config import memory, shared_key
from config.commands.problems import setup_problems

app = Celery(
    "looplab",
    include=[
        "courses.tasks",
        "courses.assignments.tasks",
        "courses.job_tasks",
        "courses.roster.mailing",
        "courses.regrading.tasks",
    ],
)
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()  # for every thread, not only the one that imported this
# Celery would connect to the database anew for every task. It reads this name as it stands, outside the namespace.
app.add_defaults({"CELERY_DB_REUSE_MAX": 1000})


@signals.task_prerun.connect
def check_database_connection(task: Task, **_signal: object) -> None:
    """As Django does before a request, so that a connection from before a restart is replaced."""
    if not task.request.is_eager:
        close_old_connections()


@signals.worker_process_init.connect
def limit_memory(**_signal: object) -> None:
    memory.end_process_above(settings.WORKER_MEMORY)


@signals.task_postrun.connect
def forget_spike(**_signal: object) -> None:
    memory.forget_peak_above(settings.CELERY_WORKER_MAX_MEMORY_PER_CHILD)


@signals.worker_init.connect
def require_shared_key(**_signal: object) -> None:
    """A worker signs the links in invitations."""
    with setup_problems():
        shared_key.require_given()


@signals.worker_init.connect
def share_memory(**_signal: object) -> None:
    """Collecting garbage among all that is imported would take time, and have each process copy those pages."""
    gc.freeze()


@signals.setup_logging.connect
def keep_our_logging(**_signal: object) -> None:
    """Celery sets up its own unless someone listens to this."""
