"""One person in a course."""

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from courses.access import SignedInRequest, instructor_or_404, staff_or_404
from courses.models import Enrolment
from courses.roster import invitations, mailing, membership, personal_data
from courses.roster.entries import RosterError
from courses.roster.forms import PersonForm
from courses.views.framing import absolute, course_page, posted


@never_cache
def details(request: SignedInRequest, course: str, person: int) -> HttpResponse:
    enrolment = (instructor_or_404 if request.method == "POST" else staff_or_404)(request.user, course)
    shown = _person(enrolment, person)
    form = PersonForm(posted(request), enrolment.course, shown)
    if form.is_valid():
        edited = _person(enrolment, person)
        for field in form.changed_data:
            setattr(edited, field, form.cleaned_data[field])
        try:
            membership.change(edited, form.changed_data)
            messages.success(request, "Saved.")
            return _back_to(edited, enrolment)
        except RosterError as error:
            form.add_error(None, str(error))
    invitation = invitations.handed_out_by(enrolment).filter(enrolment=shown).first()
    return course_page(
        request,
        "roster/person",
        enrolment,
        person=shown,
        form=form,
        link=invitation and absolute(request, invitations.path_for(invitation)),
        days=invitations.days_valid(),
        can_mail=settings.SENDS_MAIL and shown.email,
    )


@require_POST
def mail(request: SignedInRequest, course: str, person: int) -> HttpResponse:
    invitation = invitations.handed_out_by(staff_or_404(request.user, course)).filter(enrolment=person)
    if not (settings.SENDS_MAIL and mailing.queue(invitation)):
        raise Http404
    return redirect("person", course, person)


@require_POST
def act(request: SignedInRequest, course: str, person: int) -> HttpResponse:
    enrolment = instructor_or_404(request.user, course)
    target = _person(enrolment, person)
    try:
        match request.POST.get("action"):
            case "drop":
                membership.drop(target)
            case "restore":
                membership.restore(target)
            case "withdraw":
                invitations.withdraw(Enrolment.with_dropped.filter(pk=person))
                messages.success(request, "Earlier links no longer work.")
    except RosterError as error:
        messages.error(request, str(error))
        return redirect("person", course, person)
    return _back_to(target, enrolment)


@require_POST
def erase(request: SignedInRequest, course: str, person: int) -> HttpResponse:
    target = _person(instructor_or_404(request.user, course), person)
    if "sure" in request.POST:
        try:
            personal_data.erase_from_course(target)
            messages.success(request, f"Erased {target.display_name}.")
            return redirect("roster", course)
        except RosterError as error:
            messages.error(request, str(error))
    return redirect("person", course, person)


@require_safe
@never_cache
def data(request: SignedInRequest, course: str, person: int) -> HttpResponse:
    enrolment = instructor_or_404(request.user, course)
    exported = personal_data.export(_person(enrolment, person).user, enrolment.course)
    headers = {"Content-Disposition": f'attachment; filename="{course}-person-{person}.json"'}
    return HttpResponse(exported, content_type="application/json", headers=headers)


def _person(staff: Enrolment, pk: int) -> Enrolment:
    return get_object_or_404(membership.everyone(staff.course), pk=pk)


def _back_to(person: Enrolment, visitor: Enrolment) -> HttpResponse:
    if person == visitor and (person.dropped_at or not person.is_staff):  # they have shut themselves out
        return redirect("home")
    return redirect("person", visitor.course.slug, person.pk)
