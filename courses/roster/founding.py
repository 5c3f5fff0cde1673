"""Starts a course."""

from itertools import count

from django.db import transaction
from django.utils.text import slugify

from courses.models import Course, Role, User


@transaction.atomic
def create_course(founder: User, title: str, time_zone: str) -> Course:
    """The founder is its instructor. Its address comes from the title, and never changes."""
    stem = slugify(title)[:40].strip("-") or "course"
    for number in count(1):
        slug = stem if number == 1 else f"{stem}-{number}"
        course, is_new = Course.objects.get_or_create(slug=slug, defaults={"title": title, "time_zone": time_zone})
        if is_new:
            break
    course.enrolments.create(user=founder, role=Role.INSTRUCTOR)
    return course
