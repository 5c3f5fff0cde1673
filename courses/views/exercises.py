from http import HTTPStatus

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from courses import progress, revealing, variants
from courses.access import SignedInRequest, enrolment_or_404, own_variants
from courses.models import AssignedExercise, Enrolment, ExerciseVersion
from courses.views.answering import respond


@require_http_methods(["GET", "HEAD", "POST"])
def practice(request: SignedInRequest, course: str, slug: str) -> HttpResponse:
    """While an attempt at an exercise counts, it cannot be practised: that would show its answer."""
    enrolment = enrolment_or_404(request.user, course)
    version = _offered(enrolment, slug)
    assigned = progress.at_stake(request.user, version.exercise)
    if assigned and request.method != "POST":
        return redirect(assigned)
    return respond(request, enrolment, variants.current(request.user, version, assigned))


@require_http_methods(["GET", "HEAD", "POST"])
def assigned(request: SignedInRequest, course: str, assignment: str, slug: str) -> HttpResponse:
    enrolment = enrolment_or_404(request.user, course)
    version = _offered(enrolment, slug)
    rows = AssignedExercise.objects.select_related("assignment__course")
    row = get_object_or_404(rows, assignment__slug=assignment, exercise=version.exercise)
    return respond(request, enrolment, variants.current(request.user, version, row))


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


def _offered(enrolment: Enrolment, slug: str) -> ExerciseVersion:
    current = enrolment.course.exercises.filter(slug=slug).values("current")
    return get_object_or_404(ExerciseVersion.objects.select_related("exercise__course"), pk__in=current)
