"""A course's name, staff and sections."""

from django.contrib import messages
from django.db import IntegrityError, transaction
from django.db.models import Count, Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from courses import publishing
from courses.access import SignedInRequest, instructor_or_404
from courses.models import Course, Enrolment, Role, Section
from courses.roster import founding, membership
from courses.roster.entries import RosterError
from courses.roster.forms import CourseForm, NewCourseForm, SectionForm, StaffForm
from courses.views.framing import course_page, posted


def new_course(request: SignedInRequest) -> HttpResponse:
    if not request.user.can_create_courses:
        raise Http404
    form = NewCourseForm(posted(request))
    if form.is_valid():
        made = founding.create_course(request.user, form.cleaned_data["title"], form.cleaned_data["time_zone"])
        if form.cleaned_data["start_with"]:
            publishing.load_library(made)
        return redirect("roster", made.slug)
    return render(request, "courses/roster/new_course.html", {"form": form})


def course_settings(request: SignedInRequest, course: str) -> HttpResponse:
    enrolment = instructor_or_404(request.user, course)
    taught = enrolment.course
    form = CourseForm(posted(request), initial={"title": taught.title, "time_zone": taught.time_zone})
    if form.is_valid():
        Course.objects.filter(pk=taught.pk).update(**form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect("course_settings", course)
    sections = taught.sections.annotate(size=Count("enrolments", filter=Q(enrolments__dropped_at=None)))
    return course_page(request, "roster/settings", enrolment, form=form, sections=sections.order_by("name"))


@require_POST
def section(request: SignedInRequest, course: str) -> HttpResponse:
    """Adds, renames or deletes one. Its students stay in the course."""
    taught, number = instructor_or_404(request.user, course).course, request.POST.get("section", "")
    row = get_object_or_404(taught.sections, pk=number[:18]) if number.isdecimal() else Section(course=taught)
    if row.pk and "delete" in request.POST and row.extensions.filter(revoked_at=None).exists():
        messages.error(request, f"The section {row} has extensions, which grades rest on. Revoke them first.")
    elif row.pk and "delete" in request.POST:
        row.delete()
        messages.success(request, f"Deleted the section {row}.")
    elif (form := SectionForm(request.POST)).is_valid():
        row.name = form.cleaned_data["name"]
        try:
            with transaction.atomic():
                row.save()
            messages.success(request, f"Saved the section {row}.")
        except IntegrityError:
            messages.error(request, f"There is already a section named {row}.")
    else:
        messages.error(request, f"The section’s name: {form.errors['name'][0]}")
    return redirect("course_settings", course)


def staff(request: SignedInRequest, course: str) -> HttpResponse:
    enrolment = instructor_or_404(request.user, course)
    form = StaffForm(posted(request))
    if form.is_valid():
        try:
            membership.add(enrolment.course, person := Enrolment(**form.cleaned_data))
            return redirect("person", course, person.pk)
        except RosterError as error:
            form.add_error(None, str(error))
    people = membership.everyone(enrolment.course).exclude(role=Role.STUDENT)
    return course_page(request, "roster/staff", enrolment, form=form, people=people)
