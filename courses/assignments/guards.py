"""Three states close many pages at once: viewing as a student, an archived course, and an open exam.

They are checked here, before any view, so that a new page is covered without knowing of them.
The API's addresses have the same names and roots as the pages', and are covered alike.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import ResolverMatch
from django.utils.deprecation import MiddlewareMixin

from courses.api.protocol import API_ROOT, error_response, is_api
from courses.assignments import exams
from courses.assignments.terms import Terms
from courses.models import Enrolment, Role, Submission, Trial, User, Variant
from courses.prepared import prepared

#: The session's key for the enrolment that a member of staff is viewing as.
VIEWING_AS = "viewing_as"

_SAFE_METHODS = ("GET", "HEAD")
_DURING_EXAMS = {"home", "course", "courses", "assignments", "grades"}  # the last three are the API's home pages
_PRACTICE = {"exercises", "exercise", "another", "lesson", "lesson_example"}
_WHILE_ARCHIVED = {"archive", "copy_course", "view_as", "person_erase"}
_IN_WORDS = {
    "archived": "This course is archived, so nothing was changed.",
    "exam": "This is off during your exam. It comes back when the exam has closed.",
}


def _subjects(model: Any, way: str) -> Callable[[int], list[tuple[str, str | None]]]:
    """`way` leads from a row to its variant."""
    slugs = f"{way}version__exercise__course__slug", f"{way}assigned__assignment__slug"
    return prepared(lambda pk: model.objects.filter(pk=pk).values_list(*slugs))


#: For URLs that begin with a row's id.
_SUBJECTS = {
    "submissions": _subjects(Submission, "variant__"),
    "trials": _subjects(Trial, "variant__"),
    "variants": _subjects(Variant, ""),
}


@dataclass(frozen=True)
class _Address:
    match: ResolverMatch

    @property
    def name(self) -> str:
        return self.match.url_name or ""

    @property
    def root(self) -> str:
        return self.match.route.removeprefix(API_ROOT).partition("/")[0]

    @cached_property
    def subject(self) -> tuple[str | None, str | None]:
        """The slugs of the course and the assignment that it is about."""
        if self.root not in _SUBJECTS:
            return self.match.kwargs.get("course"), self.match.kwargs.get("assignment")
        return next(iter(_SUBJECTS[self.root](next(iter(self.match.kwargs.values())))), (None, None))

    @property
    def is_practice(self) -> bool:
        return self.root == "playground" or self.name in _PRACTICE or (self.root in _SUBJECTS and not self.subject[1])


class GuardMiddleware(MiddlewareMixin):
    """It sets `request.viewed`, the student whom staff are viewing as, and `request.exams`."""

    def process_view(self, request: Any, *_view: object) -> HttpResponse | None:
        address = _Address(request.resolver_match)
        if not request.user.is_authenticated or address.root == "account" or address.name == "stop_viewing":
            return None
        request.viewed = viewed = _viewed(request)
        if viewed:
            if address.name == "home":
                return redirect(viewed.course)
            # The student may be in courses that this member of staff does not teach.
            if request.method not in _SAFE_METHODS or address.subject[0] != viewed.course.slug:
                return _locked(request, "viewing")
            request.user = viewed.user
        elif request.method not in _SAFE_METHODS and _is_archived(request.user, address):
            return _locked(request, "archived")
        request.exams = [e for e in exams.open_to(request.user) if not viewed or e.assignment.course == viewed.course]
        return _locked(request, "exam") if _is_off(address, request.exams) else None


def _viewed(request: Any) -> Enrolment | None:
    if is_api(request) or not (pk := request.session.get(VIEWING_AS)):
        return None
    taught = request.user.enrolments.exclude(role=Role.STUDENT).values("course")
    students = Enrolment.objects.filter(role=Role.STUDENT, course__in=taught)
    return students.filter(pk=pk).select_related("user", "course").first()


def _is_archived(user: User, address: _Address) -> bool:
    if address.name in _WHILE_ARCHIVED or not (course := address.subject[0]):
        return False
    return bool(_archived(user.pk, course))


@prepared
def _archived(user: int, course: str) -> Iterable[int]:
    enrolments = Enrolment.objects.filter(user=user, course__slug=course, course__archived_at__isnull=False)
    return enrolments.values_list("pk", flat=True)


def _is_off(address: _Address, open_exams: list[Terms]) -> bool:
    """Until they start it, and after their time is up, students keep their other assignments."""
    if not open_exams or address.name in _DURING_EXAMS:
        return False
    if exams.being_sat(open_exams):
        return address.subject not in [(each.assignment.course.slug, each.assignment.slug) for each in open_exams]
    return address.is_practice


def _locked(request: HttpRequest, why: str) -> HttpResponse:
    if is_api(request):
        return error_response(HTTPStatus.LOCKED, why, _IN_WORDS[why])
    return render(request, f"courses/assignments/locked/{why}.html", status=HTTPStatus.LOCKED)
