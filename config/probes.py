"""Addresses for machines. They come before all other middleware, so they need no session, TLS or known Host header."""

import logging
from collections.abc import Callable
from functools import cache
from http import HTTPStatus

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.utils.deprecation import MiddlewareMixin

from courses import metrics
from courses.outages import DATABASE_OUTAGE

logger = logging.getLogger(__name__)


class ProbeMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if not (probe := _PROBES.get(request.path_info.removesuffix("/"))):
            return None
        try:
            return probe(request)
        except DATABASE_OUTAGE as error:
            logger.warning("The database cannot be used: %s", error)
            return _text("The database cannot be used.\n", HTTPStatus.SERVICE_UNAVAILABLE)


def _health(request: HttpRequest) -> HttpResponse:
    return _text("ok\n")


def _readiness(request: HttpRequest) -> HttpResponse:
    """The queue is left out: answers are accepted without it, so its outage must not take the site away."""
    if not _newest_migrations() <= MigrationRecorder(connection).applied_migrations().keys():
        return _text("The database needs `looplab manage prepare`.\n", HTTPStatus.SERVICE_UNAVAILABLE)
    return _text("ready\n")


@cache
def _newest_migrations() -> set[tuple[str, str]]:
    return set(MigrationLoader(None).graph.leaf_nodes())


def _metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        return _text("Not found.\n", HTTPStatus.NOT_FOUND)
    if not constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {settings.METRICS_TOKEN}"):
        refusal = _text("Send LOOPLAB_METRICS_TOKEN as a bearer token.\n", HTTPStatus.UNAUTHORIZED)
        refusal["WWW-Authenticate"] = "Bearer"
        return refusal
    return _text(metrics.exposition(), content_type="text/plain; version=0.0.4; charset=utf-8")


def _text(body: str, status: int = HTTPStatus.OK, content_type: str = "text/plain; charset=utf-8") -> HttpResponse:
    return HttpResponse(body, content_type, status, headers={"Cache-Control": "no-store"})


_PROBES: dict[str, Callable[[HttpRequest], HttpResponse]] = {
    "/healthz": _health,
    "/readyz": _readiness,
    "/metrics": _metrics,
}
