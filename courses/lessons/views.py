from django.http import Http404, HttpResponse
from django.views.decorators.http import require_safe

from courses import progress
from courses.access import SignedInRequest, enrolment_or_404
from courses.lessons.units import Unit
from courses.models import Enrolment
from courses.views import playground
from courses.views.framing import course_page


@require_safe
def lesson(request: SignedInRequest, course: str, unit: str) -> HttpResponse:
    enrolment = enrolment_or_404(request.user, course)
    _, shown, later = _find(enrolment, unit)
    following = next((each for each in later if each.built_in), None)
    return course_page(request, "lesson", enrolment, unit=shown, following=following)


@require_safe
def example(request: SignedInRequest, course: str, unit: str, example: str) -> HttpResponse:
    """The playground, with a way back to the lesson."""
    enrolment = enrolment_or_404(request.user, course)
    built_in, *_ = _find(enrolment, unit)
    if not (shown := next((each for each in built_in.examples if each.slug == example), None)):
        raise Http404
    return playground.bench(request, shown.experiment, example=shown, lesson=built_in, course=enrolment.course)


def _find(enrolment: Enrolment, slug: str) -> tuple[Unit, progress.UnitStanding, list[progress.UnitStanding]]:
    """The unit, how far the reader has got in it, and those after it."""
    units = progress.by_unit(progress.standings(enrolment.course, enrolment.user))
    for index, unit in enumerate(units):
        if unit.slug == slug and unit.built_in:
            return unit.built_in, unit, units[index + 1 :]
    raise Http404
