"""The end of one term and the start of the next."""

from datetime import date

from django.db import transaction
from django.utils import timezone

from courses.assignments import clock
from courses.authoring import archives, exporting, importing
from courses.models import Assignment, Course, User
from courses.roster import founding, joining


def archive(course: Course) -> None:
    Course.objects.filter(pk=course.pk, archived_at=None).update(archived_at=timezone.now())
    joining.close_course(course)


def reopen(course: Course) -> None:
    Course.objects.filter(pk=course.pk).update(archived_at=None)


def first_due_day(course: Course) -> date | None:
    first = course.assignments.first()
    return clock.on_the_wall(first.due_at, course.time_zone).date() if first else None


@transaction.atomic
def copy(course: Course, founder: User, title: str, first_due: date | None) -> tuple[Course, list[Assignment]]:
    """The copy, and those of its assignments that have a time on which the clocks change.

    It is an export and an import, so it holds what they do. Raises `CourseFolderError`.
    """
    new = founding.create_course(founder, title, course.time_zone)
    with archives.unpacked(archives.pack(exporting.course_files(course))) as root:
        importing.apply(new, importing.read_bundle(root), [], founder, dry_run=False)
    before = first_due_day(course)
    days = (first_due - before).days if first_due and before else 0
    return new, [assignment for assignment in new.assignments.all() if _shift(assignment, days, new.time_zone)]


def _shift(assignment: Assignment, days: int, zone: str) -> bool:
    """Whether any of its times needs a look."""
    unsure = False
    for name in ("opens_at", "due_at", "closes_at"):
        if moment := getattr(assignment, name):
            shifted, on_a_change = clock.shift(moment, days, zone)
            setattr(assignment, name, shifted)
            unsure |= on_a_change
    assignment.save()
    return unsure
