import sqlite3
from importlib import import_module
from typing import Any

from django.apps import AppConfig
from django.db.backends.signals import connection_created


class SetUpConfig(AppConfig):
    """What settings cannot say. The Celery app is loaded wherever Django runs, so that tasks go to our queue."""

    name = "config"

    def ready(self) -> None:
        import_module("config.celery")
        connection_created.connect(_use_real_parameter_limit)


def _use_real_parameter_limit(connection: Any, **_signal: object) -> None:
    """Django 5.2 assumes old SQLite's 999 parameters, and would insert a class in dozens of batches."""
    if connection.vendor == "sqlite":
        connection.features.max_query_params = connection.connection.getlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER)
