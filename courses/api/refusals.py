"""Turns the exceptions of the site's rules, and of django-ninja, into the API's errors."""

from http import HTTPStatus
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError

import grader
from courses.api.protocol import NOT_FOUND, Error, error_response
from courses.assignments.sitting import StartError
from courses.offering import ChangedError, SetAsideError
from courses.rate_limits import TooFastError
from courses.submitting import ClosedError, KeyReusedError

#: A request that fits the schema, but not the exercise or the assignment as it stands.
_CONFLICTS = {
    grader.AnswerError: "unreadable_answer",
    ChangedError: "changed",
    ClosedError: "closed",
    KeyReusedError: "key_reused",
    SetAsideError: "set_aside",
    StartError: "not_started",
}
_LONGEST_PLACE = 200


def responses(success: dict[int, Any], *others: int) -> dict[int, Any]:
    """For an operation's schema: its own statuses, and those that any operation may give."""
    return success | dict.fromkeys(sorted({401, 404, 413, 422, 423, 500, 503, *others}), Error)


def handle(api: NinjaAPI) -> None:
    for kind in _CONFLICTS:
        api.add_exception_handler(kind, _conflict)
    api.add_exception_handler(TooFastError, _too_fast)
    api.add_exception_handler(ValidationError, _invalid)
    api.add_exception_handler(HttpError, _unparsed)
    api.add_exception_handler(Http404, _not_found)


def _conflict(request: HttpRequest, error: Any) -> HttpResponse:
    code = next(code for kind, code in _CONFLICTS.items() if isinstance(error, kind))
    part = getattr(error, "part", "")
    return error_response(HTTPStatus.CONFLICT, code, f"{part}: {error}" if part not in ("", "main") else str(error))


def _too_fast(request: HttpRequest, error: Any) -> HttpResponse:
    response = error_response(HTTPStatus.TOO_MANY_REQUESTS, "too_fast", str(error))
    response["Retry-After"] = error.seconds
    return response


def _invalid(request: HttpRequest, error: Any) -> HttpResponse:
    first = error.errors[0]
    source, *steps = map(str, first["loc"])
    place = ".".join([source, *(steps[1:] if source == "body" else steps)])  # ninja adds the argument's name
    return error_response(HTTPStatus.UNPROCESSABLE_ENTITY, "invalid", f"{place[:_LONGEST_PLACE]}: {first['msg']}.")


def _unparsed(request: HttpRequest, error: Any) -> HttpResponse:
    return error_response(error.status_code, "bad_request", f"The body is not usable JSON: {error.__cause__}.")


def _not_found(request: HttpRequest, error: Any) -> HttpResponse:
    return error_response(HTTPStatus.NOT_FOUND, *NOT_FOUND)
