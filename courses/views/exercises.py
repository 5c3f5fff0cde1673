from http import HTTPStatus

from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from courses import revealing, variants
from courses.access import SignedInRequest, enrolment_or_404, own_variants
from courses.assignments.standing import AssignedStanding, assigned_standings
from courses.models import Enrolment, ExerciseVersion
from courses.views.answering import respond


@require_http_methods(["GET", "HEAD", "POST"])
def practice(request: SignedInRequest, course: str, slug: str) -> HttpResponse:
    """Until an assignment shows an exercise's solution, it cannot be practised: that would show it."""
    enrolment = enrolment_or_404(request.user, course)
    version = _offered(enrolment, slug)
    if not (standing := revealing.withholding(request.user, version.exercise)):
        return respond(request, enrolment, variants.current(request.user, version))
    if request.method == "POST":
        return _work_on(request, enrolment, standing)
    if standing.is_visible:
        return redirect(standing.assigned)
    messages.info(request, f"“{version.title}” is set aside until an assignment has shown its solutions.")
    return redirect("exercises", course)


@require_http_methods(["GET", "HEAD", "POST"])
def assigned(request: SignedInRequest, course: str, assignment: str, slug: str) -> HttpResponse:
    enrolment = enrolment_or_404(request.user, course)
    which = Q(assignment__course=enrolment.course, assignment__slug=assignment, exercise__slug=slug)
    return _work_on(request, enrolment, next(iter(assigned_standings(request.user, which)), None))


@require_POST
def another(request: SignedInRequest, course: str, slug: str) -> HttpResponse:
    if variants.is_dealing_too_fast(request.user):
        return render(request, "429.html", status=HTTPStatus.TOO_MANY_REQUESTS)
    return redirect(variants.another(request.user, _offered(enrolment_or_404(request.user, course), slug)))


@require_POST
def give_up(request: SignedInRequest, variant: int) -> HttpResponse:
    row = get_object_or_404(own_variants(request.user), pk=variant, assigned=None)
    revealing.give_up(row)
    return redirect(f"{row.get_absolute_url()}#review")


def _work_on(request: SignedInRequest, enrolment: Enrolment, standing: AssignedStanding | None) -> HttpResponse:
    if not (standing and standing.is_visible):
        raise Http404
    return respond(request, enrolment, variants.current(request.user, standing.assigned.version, standing.assigned))


def _offered(enrolment: Enrolment, slug: str) -> ExerciseVersion:
    current = enrolment.course.exercises.filter(slug=slug).values("current")
    return get_object_or_404(ExerciseVersion.objects.select_related("exercise__course"), pk__in=current)
