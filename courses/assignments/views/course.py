"""Viewing a course as a student, archiving it and copying it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from courses.access import SignedInRequest, instructor_or_404, staff_or_404
from courses.assignments import new_term
from courses.assignments.forms import CopyForm
from courses.assignments.guards import VIEWING_AS
from courses.course_folder import CourseFolderError
from courses.models import Role
from courses.views.framing import course_page, posted


@require_POST
def view_as(request: SignedInRequest, course: str, person: int) -> HttpResponse:
    taught = staff_or_404(request.user, course).course
    request.session[VIEWING_AS] = get_object_or_404(taught.enrolments, pk=person, role=Role.STUDENT).pk
    return redirect(taught)


@require_POST
def stop_viewing(request: SignedInRequest) -> HttpResponse:
    viewed = request.session.pop(VIEWING_AS, 0)
    own = request.user.enrolments.filter(course__enrolments=viewed).first()
    return redirect("person", own.course.slug, viewed) if own else redirect("home")


@require_POST
def archive(request: SignedInRequest, course: str) -> HttpResponse:
    taught = instructor_or_404(request.user, course).course
    (new_term.reopen if "reopen" in request.POST else new_term.archive)(taught)
    return redirect("course_settings", course)


def copy(request: SignedInRequest, course: str) -> HttpResponse:
    enrolment = instructor_or_404(request.user, course)
    form = CopyForm(posted(request), enrolment.course)
    if request.user.can_create_courses and form.is_valid():
        title, first_due = form.cleaned_data["title"], form.cleaned_data.get("first_due")
        try:
            new, unsure = new_term.copy(enrolment.course, request.user, title, first_due)
        except CourseFolderError as error:
            form.add_error(None, list(error.problems))
        else:
            messages.success(request, f"This is the new course, {new}.")
            for assignment in unsure:
                messages.error(request, f"Check the times of {assignment}: the clocks change at one of them.")
            return redirect("schedule", new.slug)
    return course_page(request, "assignments/copy", enrolment, form=form)
