"""The list of a course's students, and what is done to all of them at once."""

from django.conf import settings
from django.contrib import messages
from django.db.models import Count, Q, QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from courses.access import SignedInRequest, instructor_or_404, staff_or_404
from courses.models import Enrolment, Invitation, Role
from courses.roster import invitations, joining, mailing, membership
from courses.roster.entries import MAX_LENGTH, tidy
from courses.spreadsheets import csv_download
from courses.views.framing import absolute, course_page, page_of

GROUPS = {
    "current": Q(dropped_at=None),
    "invited": Q(dropped_at=None, invitation__isnull=False),
    "dropped": Q(dropped_at__isnull=False),
}
_HEADER = ("Name", "Email", "Student ID", "Login", "Section")
_NOT_MAILED = (Invitation.Mail.UNSENT, Invitation.Mail.FAILED)


@require_safe
def roster(request: SignedInRequest, course: str) -> HttpResponse:
    enrolment = staff_or_404(request.user, course)
    students, shown = membership.students(enrolment.course), chosen_students(request, enrolment)
    by_mail = {state: Count("pk", filter=Q(mail=state)) for state in Invitation.Mail.values}
    key = enrolment.course.join_key
    return course_page(
        request,
        "roster/roster",
        enrolment,
        people=page_of(request, shown),
        counts=students.aggregate(**{name: Count("pk", filter=group) for name, group in GROUPS.items()}),
        sections=enrolment.course.sections.all(),
        mail=settings.SENDS_MAIL and _invited(enrolment).exclude(enrolment__email="").aggregate(**by_mail),
        join_link=key and absolute(request, reverse("join_link", args=[key])),
        code_page=absolute(request, reverse("join")),
        days=invitations.days_valid(),
    )


@require_safe
def download(request: SignedInRequest, course: str) -> HttpResponse:
    students = membership.students(staff_or_404(request.user, course).course).filter(GROUPS["current"])
    rows = [(*_cells(each), "" if each.is_invited else each.user.username) for each in students]
    return csv_download(f"{course}-roster.csv", [(*_HEADER, "Looplab account"), *rows])


@require_safe
@never_cache
def links(request: SignedInRequest, course: str) -> HttpResponse:
    invited = _invited(staff_or_404(request.user, course)).select_related("enrolment__section").order_by("pk")
    rows = [(*_cells(each.enrolment), absolute(request, invitations.path_for(each))) for each in invited]
    return csv_download(f"{course}-links.csv", [(*_HEADER, "Link"), *rows])


@require_POST
def mail(request: SignedInRequest, course: str) -> HttpResponse:
    invited = _invited(staff_or_404(request.user, course))
    if not settings.SENDS_MAIL:
        raise Http404
    count = mailing.queue(invited if "again" in request.POST else invited.filter(mail__in=_NOT_MAILED))
    messages.success(request, f"{count} invitation{pluralize(count, ' is,s are')} queued for mailing.")
    return redirect("roster", course)


@require_POST
def admission(request: SignedInRequest, course: str) -> HttpResponse:
    enrolment = instructor_or_404(request.user, course)
    match request.POST.get("action"):
        case "open":
            joining.open_course(enrolment.course)
        case "close":
            joining.close_course(enrolment.course)
        case "withdraw":
            invitations.withdraw(membership.students(enrolment.course))
            messages.success(request, "The students’ earlier links no longer work. Hand out new ones.")
    return redirect("roster", course)


def chosen_students(request: SignedInRequest, staff: Enrolment) -> QuerySet[Enrolment]:
    """Those that the page's filters leave."""
    students = membership.students(staff.course).filter(GROUPS.get(request.GET.get("show", ""), GROUPS["current"]))
    if (section := request.GET.get("section", "")).isdecimal():
        students = students.filter(section=int(section[:18]))
    return membership.search(students, tidy(request.GET.get("q", "")[:MAX_LENGTH]))


def _invited(staff: Enrolment) -> QuerySet[Invitation]:
    return invitations.handed_out_by(staff).filter(enrolment__role=Role.STUDENT)


def _cells(person: Enrolment) -> tuple[str, ...]:
    return person.name, person.email, person.student_id, person.login_id, str(person.section or "")
