"""The ways into a course. Opening one of these pages changes nothing, so a mail scanner cannot use up a link."""

from http import HTTPStatus

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from courses.models import Course, Enrolment, User
from courses.roster import invitations, joining
from courses.roster.entries import RosterError
from courses.roster.forms import AccountForm, CodeForm, NewcomerForm
from courses.throttling import address_of, visitor_of
from courses.views.framing import posted


@login_not_required
def by_code(request: HttpRequest) -> HttpResponse:
    form, status = CodeForm(posted(request)), HTTPStatus.OK
    if form.is_valid():
        try:
            course = joining.course_with_code(form.cleaned_data["code"], visitor_of(request), address_of(request))
            return redirect("join_link", course.join_key)
        except RosterError as error:
            status = _refuse(form, "code", error)
    return _page(request, "join_code", status=status, form=form)


@login_not_required
@never_cache
def by_link(request: HttpRequest, key: str) -> HttpResponse:
    if not (course := Course.objects.filter(join_key=key).first()):
        return _page(request, "dead_link", status=HTTPStatus.NOT_FOUND)
    user = request.user if isinstance(request.user, User) else None
    if user and user.enrolments.filter(course=course).exists():
        return redirect(course)
    details, account_form = NewcomerForm(posted(request)), AccountForm(posted(request))
    status = HTTPStatus.OK
    try:
        if details.is_bound:
            joining.count_try(course, visitor_of(request), address_of(request))
        if details.is_valid() and (user or account_form.is_valid()):
            joining.join(course, account := user or account_form.account(), Enrolment(**details.cleaned_data))
            return _enter(request, account, course)
    except RosterError as error:
        status = _refuse(details, None, error)
    return _page(request, "join", status=status, joined=course, details=details, account_form=account_form)


@login_not_required
@never_cache
def by_invitation(request: HttpRequest, user_id: int, token: str) -> HttpResponse:
    if not (invitation := invitations.find(user_id, token)):
        return _page(request, "dead_link", status=HTTPStatus.NOT_FOUND)
    place, refusal = invitation.enrolment, None
    user = request.user if isinstance(request.user, User) else None
    form = AccountForm(posted(request), initial={"username": place.email or place.login_id})
    try:
        if user and request.method == "POST":
            invitations.accept_as(invitation, user)
            return redirect(place.course)
        if form.is_valid():
            return _enter(request, invitations.accept_as_new(invitation, form.account()), place.course)
    except RosterError as error:
        refusal = str(error)
    obstacle = user and invitations.obstacle(invitation, user)
    return _page(
        request, "join", joined=place.course, place=place, account_form=form, refusal=refusal, obstacle=obstacle
    )


def _page(request: HttpRequest, name: str, status: HTTPStatus = HTTPStatus.OK, **context: object) -> HttpResponse:
    return render(request, f"courses/roster/{name}.html", context, status=status)


def _refuse(form: Form, field: str | None, error: RosterError) -> HTTPStatus:
    form.add_error(field, str(error))
    return HTTPStatus.TOO_MANY_REQUESTS if isinstance(error, joining.TooManyTriesError) else HTTPStatus.OK


def _enter(request: HttpRequest, account: User, course: Course) -> HttpResponse:
    login(request, account)
    return redirect(course)
