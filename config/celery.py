"""The Celery app: `celery -A config.celery worker`."""

from celery import Celery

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
