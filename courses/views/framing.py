"""What the pages about a class's work share."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from courses.models import Enrolment


def course_page(request: HttpRequest, template: str, enrolment: Enrolment, /, **context: object) -> HttpResponse:
    """`enrolment` is the visitor's own."""
    frame = {"enrolment": enrolment, "course": enrolment.course, "exact_labels": True}
    return render(request, f"courses/{template}.html", context | frame)


def page_of(request: HttpRequest, rows: Any, size: int = 50) -> "Page[Any]":
    return Paginator(rows, size).get_page(request.GET.get("page"))
