"""Staff's pages for assignments. Assistants read them, and instructors change them."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from courses import assigning
from courses.access import SignedInRequest, instructor_or_404, staff_or_404
from courses.assignments.forms import PRESETS, AssignmentForm, ready_made
from courses.assignments.terms import TermsBook
from courses.lessons.units import units
from courses.models import Assignment, Enrolment
from courses.roster import membership
from courses.views.framing import course_page, posted


@require_safe
def schedule(request: SignedInRequest, course: str) -> HttpResponse:
    enrolment = staff_or_404(request.user, course)
    assignments = enrolment.course.assignments.annotate(size=Count("assigned")).order_by("due_at", "pk")
    offered = set(enrolment.course.exercises.exclude(current=None).values_list("slug", flat=True))
    taken = {assignment.title for assignment in assignments}
    ready = [unit for unit in units().values() if unit.title not in taken and not offered.isdisjoint(unit.assignment)]
    return course_page(
        request, "assignments/schedule", enrolment, assignments=assignments, ready=ready, now=timezone.now()
    )


@require_safe
def details(request: SignedInRequest, course: str, assignment: str) -> HttpResponse:
    enrolment = staff_or_404(request.user, course)
    shown = _named(enrolment, assignment)
    return course_page(
        request,
        "assignments/details",
        enrolment,
        assignment=shown,
        terms=TermsBook([shown], only=enrolment).usual(shown),
        rows=shown.assigned.select_related("exercise", "version").defer("version__files"),
        started=shown.sittings.filter(student__in=membership.students(enrolment.course).values("user")).count(),
    )


def edit(request: SignedInRequest, course: str, assignment: str | None = None) -> HttpResponse:
    enrolment = instructor_or_404(request.user, course)
    row = _named(enrolment, assignment) if assignment else Assignment(course=enrolment.course)
    heading = f"Edit {row}" if assignment else "New assignment"
    unit = units().get(request.GET.get("unit", ""))
    start = ready_made(unit) if unit else PRESETS.get(request.GET.get("like", ""))
    form = AssignmentForm(posted(request), row, None if assignment else start)
    if form.is_valid():
        try:
            assigning.save(row, form.weights, request.POST.getlist("update"))
            messages.success(request, "Saved.")
            return redirect("assignment_details", course, row.slug)
        except ValidationError as error:
            form.add_error(None, error.messages)
    return course_page(request, "assignments/form", enrolment, form=form, heading=heading)


@require_POST
def renew_code(request: SignedInRequest, course: str, assignment: str) -> HttpResponse:
    assigning.renew_code(_named(instructor_or_404(request.user, course), assignment))
    return redirect("assignment_details", course, assignment)


@require_POST
def delete(request: SignedInRequest, course: str, assignment: str) -> HttpResponse:
    row = _named(instructor_or_404(request.user, course), assignment)
    try:
        assigning.delete(row)
    except ValidationError as error:
        messages.error(request, error.messages[0])
        return redirect("assignment_details", course, assignment)
    messages.success(request, f"Deleted {row}.")
    return redirect("schedule", course)


def _named(enrolment: Enrolment, slug: str) -> Assignment:
    return get_object_or_404(enrolment.course.assignments, slug=slug)
