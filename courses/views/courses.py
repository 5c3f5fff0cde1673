from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from courses import marking, misconceptions, progress
from courses.access import SignedInRequest, enrolment_or_404
from courses.disputes import reporting

SHOWN_MISCONCEPTIONS = 4


@require_safe
def home(request: SignedInRequest) -> HttpResponse:
    enrolments = request.user.enrolments.select_related("course").order_by("course__title")
    if len(enrolments) == 1:
        return redirect(enrolments[0].course)
    return render(request, "courses/home.html", {"enrolments": enrolments})


@require_safe
def course_home(request: SignedInRequest, course: str) -> HttpResponse:
    enrolment = enrolment_or_404(request.user, course)
    standings = progress.standings(enrolment.course, request.user)
    assignments = progress.assignments(request.user, Q(assignment__course=enrolment.course))
    at_stake = {each.assigned.exercise for work in assignments for each in work.standings if not each.is_over}
    to_practise = {standing.exercise for standing in standings} - at_stake
    context = {
        "course": enrolment.course,
        "enrolment": enrolment,
        "due": [work for work in assignments if not work.is_past_due],
        "past": [work for work in reversed(assignments) if work.is_past_due],
        "revisions": misconceptions.to_revise(enrolment.course, request.user, to_practise)[:SHOWN_MISCONCEPTIONS],
        "reports": reporting.newest(enrolment),
        "standings": standings,
        "solved": sum(standing.solved for standing in standings),
        "up_next": progress.up_next(standings),
        "topics": progress.topics(standings),
    }
    if enrolment.is_staff:
        context["to_mark"] = marking.waiting(enrolment.course).count()
        context["in_class"] = misconceptions.in_class(enrolment.course)[:SHOWN_MISCONCEPTIONS]
    return render(request, "courses/course.html", context)


@require_safe
def exercise_list(request: SignedInRequest, course: str) -> HttpResponse:
    enrolment = enrolment_or_404(request.user, course)
    standings = progress.standings(enrolment.course, request.user)
    context = {"course": enrolment.course, "enrolment": enrolment, "standings": standings}
    return render(request, "courses/exercises.html", context)


@require_safe
def assignment(request: SignedInRequest, course: str, assignment: str) -> HttpResponse:
    enrolment = enrolment_or_404(request.user, course)
    found = progress.assignments(request.user, Q(assignment__course=enrolment.course, assignment__slug=assignment))
    if not found:
        raise Http404
    context = {"course": enrolment.course, "enrolment": enrolment, "work": found[0]}
    return render(request, "courses/assignment.html", context)
