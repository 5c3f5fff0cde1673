from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from courses.access import SignedInRequest, instructor_or_404
from courses.models import Enrolment
from courses.roster import importing
from courses.roster.entries import RosterError
from courses.roster.import_form import ReadingForm, source
from courses.roster.tables import MAX_BYTES
from courses.views.framing import course_page


def import_roster(request: SignedInRequest, course: str) -> HttpResponse:
    enrolment = instructor_or_404(request.user, course)
    refusal, pasted = None, request.POST.get("pasted", "")
    if request.method == "POST":
        try:
            roster = source(request.POST, request.FILES.get("file"))
            return _preview(request, enrolment, ReadingForm(roster, request.POST))
        except RosterError as error:
            refusal = error
    return course_page(request, "roster/import", enrolment, refusal=refusal, pasted=pasted, megabytes=MAX_BYTES / 1e6)


def _preview(request: SignedInRequest, enrolment: Enrolment, form: ReadingForm) -> HttpResponse:
    reading, refusal = None, None
    try:
        reading = form.read()
        if previewed := request.POST.get("confirm"):
            drop = "drop" in request.POST
            done = importing.carry_out(enrolment.course, reading, previewed, drop_absent=drop)
            dropped = len(done.absent) if drop else 0
            messages.success(request, f"{len(done.joining)} added, {len(done.changing)} changed, {dropped} dropped.")
            return redirect("roster", enrolment.course.slug)
    except RosterError as error:
        refusal = error
    plan = reading and importing.make_plan(enrolment.course, reading)
    needs_a_look = not reading or reading.seems_incomplete or "carried" in request.POST
    return course_page(
        request,
        "roster/preview",
        enrolment,
        form=form,
        reading=reading,
        plan=plan,
        refusal=refusal,
        needs_a_look=needs_a_look,
    )
