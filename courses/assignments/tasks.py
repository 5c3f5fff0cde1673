from celery import shared_task

from courses.assignments import timed_drafts


@shared_task
def sweep() -> None:
    timed_drafts.submit_expired()
