from importlib import import_module

from django.apps import AppConfig


class QueueConfig(AppConfig):
    """Loads the Celery app wherever Django runs, so that tasks are sent to the configured queue."""

    name = "config"

    def ready(self) -> None:
        import_module("config.celery")
