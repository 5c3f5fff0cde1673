from http import HTTPStatus

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from courses import offering, revealing, variants
from courses.access import SignedInRequest, enrolment_or_404, own_variants
from courses.assignments.standing import reading_terms_once
from courses.rate_limits import TooFastError
from courses.views.answering import respond


@require_http_methods(["GET", "HEAD", "POST"])
def practice(request: SignedInRequest, course: str, slug: str) -> HttpResponse:
    enrolment = enrolment_or_404(request.user, course)
    try:
        variant = offering.practice(enrolment, slug)
    except offering.SetAsideError as error:
        if request.method == "POST":
            raise Http404 from None
        messages.info(request, str(error))
        return redirect("exercises", course)
    if variant.assigned_id and request.method != "POST":
        return redirect(variant)
    return respond(request, enrolment, variant)


@require_http_methods(["GET", "HEAD", "POST"])
@reading_terms_once()
def assigned(request: SignedInRequest, course: str, assignment: str, slug: str) -> HttpResponse:
    enrolment = enrolment_or_404(request.user, course)
    return respond(request, enrolment, offering.assigned(enrolment, assignment, slug))


@require_POST
def another(request: SignedInRequest, course: str, slug: str) -> HttpResponse:
    version = offering.version_or_404(enrolment_or_404(request.user, course), slug)
    try:
        return redirect(variants.another(request.user, version))
    except TooFastError:
        return render(request, "429.html", status=HTTPStatus.TOO_MANY_REQUESTS)


@require_POST
def give_up(request: SignedInRequest, variant: int) -> HttpResponse:
    row = get_object_or_404(own_variants(request.user), pk=variant, assigned=None)
    revealing.give_up(row)
    return redirect(f"{row.get_absolute_url()}#review")
