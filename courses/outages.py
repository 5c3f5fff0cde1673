"""Tells a database that is down or full from a fault of our own, and tells the student."""

import errno
import sys
from http import HTTPStatus

from django.core.exceptions import BadRequest, SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError
from django.template.loader import render_to_string
from django.views import defaults

DATABASE_OUTAGE = (OperationalError, InterfaceError)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`, which also sees what middleware raises. The page needs no database."""
    error = sys.exception()
    if not (isinstance(error, DATABASE_OUTAGE) or (isinstance(error, OSError) and error.errno == errno.ENOSPC)):
        return defaults.server_error(request)
    page = render_to_string("503.html", {"fields": _answer_form(request)})
    return HttpResponse(page, status=HTTPStatus.SERVICE_UNAVAILABLE, headers={"Retry-After": "5"})


def _answer_form(request: HttpRequest) -> list[tuple[str, str]]:
    """The fields, if an answer was posted. No other form is sent back, since it may hold a password."""
    try:
        form = request.POST
    except (OSError, BadRequest, SuspiciousOperation, MultiPartParserError):
        return []
    return [(name, value) for name in form for value in form.getlist(name)] if "variant" in form else []
