"""Starts a course."""

from django.db import transaction
from django.utils.text import slugify

from courses.models import Course, Role, User
from courses.slugs import candidates


@transaction.atomic
def create_course(founder: User, title: str, time_zone: str) -> Course:
    """The founder is its instructor. Its address comes from the title, and never changes."""
    for slug in candidates(slugify(title)[:40].strip("-") or "course"):
        course, is_new = Course.objects.get_or_create(slug=slug, defaults={"title": title, "time_zone": time_zone})
        if is_new:
            break
    course.enrolments.create(user=founder, role=Role.INSTRUCTOR)
    return course
