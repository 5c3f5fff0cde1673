"""What authoring's views share. Only a course's instructors reach them."""

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse

from courses.access import SignedInRequest, instructor_or_404
from courses.models import Enrolment, Exercise, Revision


def exercise_or_404(request: SignedInRequest, course: str, slug: str) -> tuple[Enrolment, Exercise]:
    enrolment = instructor_or_404(request.user, course)
    return enrolment, get_object_or_404(enrolment.course.exercises, slug=slug)


def base_or_404(request: SignedInRequest, exercise: Exercise) -> Revision:
    """The draft that was on the page that has been posted."""
    if not (base := request.POST.get("base", "")).isdecimal():
        raise Http404
    return get_object_or_404(exercise.revisions, pk=base[:18])


def address(name: str, exercise: Exercise, *arguments: int) -> str:
    return reverse(f"authoring_{name}", args=[exercise.course.slug, exercise.slug, *arguments])
