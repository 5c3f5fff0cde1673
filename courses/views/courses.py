from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from courses import progress
from courses.access import SignedInRequest, enrolment_or_404


@require_safe
def home(request: SignedInRequest) -> HttpResponse:
    enrolments = request.user.enrolments.select_related("course").order_by("course__title")
    if len(enrolments) == 1:
        return redirect(enrolments[0].course)
    return render(request, "courses/home.html", {"enrolments": enrolments})


@require_safe
def exercise_list(request: SignedInRequest, course: str) -> HttpResponse:
    enrolment = enrolment_or_404(request.user, course)
    standings = progress.standings(enrolment.course, request.user)
    context = {
        "course": enrolment.course,
        "standings": standings,
        "solved": sum(standing.solved for standing in standings),
        "up_next": progress.up_next(standings),
    }
    return render(request, "courses/course.html", context)
