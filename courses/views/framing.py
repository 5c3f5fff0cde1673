"""What the site's views share."""

from typing import Any

from django.conf import settings
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from courses.models import Enrolment

PAGE_SIZE = 50


def course_page(
    request: HttpRequest, template: str, enrolment: Enrolment, status: int = 200, /, **context: object
) -> HttpResponse:
    """`enrolment` is the visitor's own."""
    frame = {"enrolment": enrolment, "course": enrolment.course}
    return render(request, f"courses/{template}.html", context | frame, status=status)


def page_of(request: HttpRequest, rows: Any, size: int = PAGE_SIZE) -> "Page[Any]":
    return Paginator(rows, size).get_page(request.GET.get("page"))


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def absolute(request: HttpRequest, path: str) -> str:
    """For a link that is passed on, so at the public address even if this visitor came by another."""
    return settings.PUBLIC_ORIGIN + path if settings.PUBLIC_ORIGIN else request.build_absolute_uri(path)
