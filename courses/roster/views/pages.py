"""What the roster's views share."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from courses.models import Enrolment
from courses.roster.entries import RosterError


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def page(
    request: HttpRequest, name: str, enrolment: Enrolment | None = None, status: int = 200, **context: object
) -> HttpResponse:
    """`enrolment` is the visitor's own."""
    frame = {"enrolment": enrolment, "course": enrolment.course} if enrolment else {}
    return render(request, f"courses/roster/{name}.html", {"exact_labels": True, **context, **frame}, status=status)


def absolute(request: HttpRequest, path: str) -> str:
    """Behind a proxy that does TLS, the request itself looks like plain HTTP."""
    return settings.PUBLIC_ORIGIN + path if settings.PUBLIC_ORIGIN else request.build_absolute_uri(path)


@contextmanager
def refusal_on(form: BaseForm) -> Iterator[None]:
    try:
        yield
    except RosterError as error:
        form.add_error(None, str(error))
