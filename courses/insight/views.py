from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from courses import publishing
from courses.access import SignedInRequest, staff_or_404
from courses.insight import rates, stuck, topics, wrong_answers
from courses.views.framing import course_page, page_of

EXERCISES_PER_PAGE = 12
WRONG_ANSWERS = 8


@require_safe
def exercises(request: SignedInRequest, course: str) -> HttpResponse:
    enrolment = staff_or_404(request.user, course)
    page = page_of(request, publishing.offered(enrolment.course), EXERCISES_PER_PAGE)
    return course_page(request, "insight/exercises", enrolment, page=page, rows=rates.rates(enrolment.course, page))


@require_safe
def exercise(request: SignedInRequest, course: str, slug: str) -> HttpResponse:
    enrolment = staff_or_404(request.user, course)
    shown = get_object_or_404(publishing.offered(enrolment.course), slug=slug)
    return course_page(
        request,
        "insight/exercise",
        enrolment,
        exercise=shown,
        rates=rates.rates(enrolment.course, [shown])[0],
        topics=topics.by_topic(enrolment.course, Q(version__exercise=shown)),
        wrong_answers=wrong_answers.commonest(shown, WRONG_ANSWERS),
        sample=wrong_answers.SAMPLE,
    )


@require_safe
def misconceptions(request: SignedInRequest, course: str) -> HttpResponse:
    enrolment = staff_or_404(request.user, course)
    return course_page(request, "insight/misconceptions", enrolment, topics=topics.by_topic(enrolment.course))


@require_safe
def who_is_stuck(request: SignedInRequest, course: str) -> HttpResponse:
    enrolment = staff_or_404(request.user, course)
    page = page_of(request, stuck.stuck(enrolment.course), 25)
    return course_page(request, "insight/stuck", enrolment, page=page, wrong=stuck.WRONG_ANSWERS, days=stuck.DAYS)
