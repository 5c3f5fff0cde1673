"""What the roster's views share."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from courses.models import Enrolment


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def page(request: HttpRequest, name: str, enrolment: Enrolment | None = None, **context: object) -> HttpResponse:
    """`enrolment` is the visitor's own."""
    frame = {"enrolment": enrolment, "course": enrolment.course} if enrolment else {}
    return render(request, f"courses/roster/{name}.html", context | frame)
