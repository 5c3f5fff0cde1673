from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from courses import marking, misconceptions, progress
from courses.access import SignedInRequest, enrolment_or_404
from courses.assignments.standing import assignments
from courses.disputes import reporting
from courses.views.framing import course_page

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
    works = assignments(enrolment)
    withheld = {each.assigned.exercise for work in works for each in work.pool if not each.shows_solution}
    to_practise = set() if request.exams else {standing.exercise for standing in standings} - withheld
    units, up_next = progress.by_unit(standings), progress.up_next([s for s in standings if s.exercise in to_practise])
    context = {
        "due": [work for work in works if work.has_opened and not work.has_ended],
        "coming": [work for work in works if not work.has_opened and not work.has_ended],
        "past": [work for work in reversed(works) if work.has_ended],
        "revisions": misconceptions.to_revise(enrolment.course, request.user, to_practise)[:SHOWN_MISCONCEPTIONS],
        "reports": reporting.newest(enrolment),
        "standings": standings,
        "solved": sum(standing.solved for standing in standings),
        "up_next": up_next,
        "next_unit": next((unit for unit in units if up_next in unit.standings), None),
        "units": units,
    }
    if enrolment.is_staff:
        context["to_mark"] = marking.waiting(enrolment.course).count()
        context["in_class"] = misconceptions.in_class(enrolment.course)[:SHOWN_MISCONCEPTIONS]
    return course_page(request, "course", enrolment, **context)


@require_safe
def exercise_list(request: SignedInRequest, course: str) -> HttpResponse:
    enrolment = enrolment_or_404(request.user, course)
    units = progress.by_unit(progress.standings(enrolment.course, request.user))
    return course_page(request, "exercises", enrolment, units=units)
