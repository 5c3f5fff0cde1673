"""The log, as text or as a JSON object a line. Either way, links that let someone in are kept out of it."""

import json
import logging
import re
import time
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from django.http import HttpRequest, HttpResponse

logger = logging.getLogger(__name__)

#: What a record may be given with `extra`.
_FACTS = ("submission", "tries", "verdict", "method", "route", "status", "user", "address", "seconds")
_SLASH = r"(?:/|%2F)+"  # escaped in a query, as in ?next=
_SECRETS = re.compile(
    rf"({_SLASH}(?:(?:start|invitation){_SLASH}\d+|join){_SLASH})[\w-]+"
    r"|(://[^\s:/@]{0,200}:)[^\s/@]{1,200}(?=@)",  # the password in a URL
    re.IGNORECASE,
)


def configuration(form: str) -> dict[str, Any]:
    """Text is for a terminal, and has only problems. JSON also has each request and each submission's way."""
    ours = {"level": "INFO" if form == "json" else "WARNING"}
    handled_by_us = {"handlers": ["stderr"], "level": "WARNING", "propagate": False}
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {
            "text": {"()": TextFormatter, "fmt": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
            "json": {"()": JsonFormatter},
        },
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": form}},
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {
            "config": ours,
            "courses": ours,
            "django": {"handlers": [], "level": "ERROR"},
            "gunicorn.error": handled_by_us,
            "multiprocessing": handled_by_us,  # Celery's pool
        },
    }


def _redacted(text: str) -> str:
    return _SECRETS.sub(r"\1\2[hidden]", text)


class TextFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _redacted(super().format(record))


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "process": record.process,
            "message": _redacted(record.getMessage()),
        }
        entry |= {name: value for name in _FACTS if (value := getattr(record, name, None)) is not None}
        if record.exc_info:
            entry["traceback"] = _redacted(self.formatException(record.exc_info))
        return json.dumps(entry, default=str)


class RequestLogMiddleware:
    """Logs the URL's pattern, never the path or query that filled it."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        started = time.monotonic()
        response = self._get_response(request)
        if logger.isEnabledFor(logging.INFO):
            user = getattr(request, "_cached_user", None)  # `request.user` would query a database that may be down
            facts = {
                "method": request.method,
                "route": f"/{request.resolver_match.route}" if request.resolver_match else None,
                "status": response.status_code,
                "user": user and user.pk,
                "address": request.META.get("REMOTE_ADDR"),
                "seconds": round(time.monotonic() - started, 3),
            }
            logger.info("Request answered.", extra=facts)
        return response
