"""The pages of a course that `large_class` has loaded, as its instructor and one student reach them."""

from dataclasses import dataclass

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from courses.gradebook.exports import EXPORTS
from courses.models import Course, Dispute, Enrolment, Regrade, Role

_STAFFS = (
    "course exercises history marking roster authoring staff course_settings gradebook grade_exports disputes "
    "regrades insight insight_misconceptions insight_stuck schedule new_assignment extensions"
)
_STUDENTS = "course exercises history"


@dataclass(frozen=True)
class Page:
    label: str
    client: Client
    url: str

    @property
    def is_export(self) -> bool:
        return self.url.endswith(".csv")

    def fetch(self) -> None:
        if (status := self.client.get(self.url).status_code) != 200:
            raise RuntimeError(f"{self.url} answered {status}.")

    def queries(self) -> int:
        self.fetch()  # a first visit may save something, such as a variant
        with CaptureQueriesContext(connection) as made:
            self.fetch()
        return len(made)


def pages(slug: str) -> list[Page]:
    course = Course.objects.get(slug=slug)
    instructor, student = (
        course.enrolments.filter(role=role).earliest("pk") for role in (Role.INSTRUCTOR, Role.STUDENT)
    )
    dispute = Dispute.objects.filter(submission__student=student.user).get()
    submission, exercise = dispute.submission_id, course.exercises.earliest("pk").slug
    first, last = course.assignments.earliest("due_at").slug, course.assignments.latest("due_at")
    staffs: list[tuple[object, ...]] = [(name, slug) for name in _STAFFS.split()]
    staffs += [
        ("person", slug, student.pk),
        ("assignment_details", slug, first),
        ("edit_assignment", slug, first),
        ("grade_column", slug, first),
        ("grade", slug, first, student.pk),
        ("submission", submission),
        ("dispute", slug, dispute.pk),
        ("regrade", slug, Regrade.objects.get(version__exercise__course=course).pk),
        ("insight_exercise", slug, exercise),
        ("roster_download", slug),
    ]
    students: list[tuple[object, ...]] = [(name, slug) for name in _STUDENTS.split()]
    students += [
        ("assignment", slug, last.slug),
        ("assigned", slug, last.slug, last.assigned.earliest("pk").exercise.slug),
        ("exercise", slug, exercise),
        ("submission", submission),
        ("report", submission),
    ]
    found = [*_visits(instructor, staffs), *_visits(student, students)]
    exports = (Page(f"export: {form}", found[0].client, reverse("grade_export", args=[slug, form])) for form in EXPORTS)
    return [*found, *exports]


def _visits(person: Enrolment, places: list[tuple[object, ...]]) -> list[Page]:
    client = Client(SERVER_NAME="localhost")
    client.force_login(person.user)
    return [Page(f"{person.role}: {name}", client, reverse(str(name), args=args)) for name, *args in places]
