"""Celery's view of authoring. The settings route these tasks to the playground's queue, away from grading."""

from celery import shared_task
from django.conf import settings

from courses.authoring import checking, jobs, uploads
from courses.models import CourseImport, Revision


@shared_task(time_limit=settings.AUTHORING_TIMEOUT)
def check_draft(pk: int) -> None:
    jobs.perform(Revision, pk, checking.check)


@shared_task(time_limit=settings.AUTHORING_TIMEOUT)
def advance_import(pk: int) -> None:
    jobs.perform(CourseImport, pk, uploads.advance)


@shared_task
def sweep() -> None:
    jobs.recover()
