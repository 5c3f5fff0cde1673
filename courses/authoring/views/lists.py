from collections.abc import Collection

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from courses.access import SignedInRequest, instructor_or_404
from courses.authoring import catalogue, differences, drafting, simple_form
from courses.authoring.forms import NewExerciseForm
from courses.authoring.kind_forms import KIND_FORMS
from courses.authoring.views.pages import address
from courses.views.framing import course_page, posted
from simulator.generator import DIFFICULTIES


@require_safe
def exercises(request: SignedInRequest, course: str) -> HttpResponse:
    enrolment = instructor_or_404(request.user, course)
    return course_page(
        request, "authoring/exercises", enrolment, **_searched(request, catalogue.of_course(enrolment.course))
    )


@require_safe
def library(request: SignedInRequest, course: str) -> HttpResponse:
    enrolment = instructor_or_404(request.user, course)
    return course_page(request, "authoring/library", enrolment, **_searched(request, catalogue.library().values()))


def original(request: SignedInRequest, course: str, original: str) -> HttpResponse:
    enrolment = instructor_or_404(request.user, course)
    if not (card := catalogue.library().get(original)):
        raise Http404
    if request.method == "POST":
        copy = drafting.create(enrolment.course, card.slug, card.unit, card.files, request.user)
        return redirect(address("form", copy))
    return course_page(request, "authoring/original", enrolment, card=card, files=differences.in_order(card.files))


def new(request: SignedInRequest, course: str) -> HttpResponse:
    enrolment = instructor_or_404(request.user, course)
    form = NewExerciseForm(posted(request))
    if form.is_valid():
        given = form.cleaned_data
        files = simple_form.new_folder(**given)
        made = drafting.create(enrolment.course, given["title"], given["topic"], files, request.user)
        return redirect(address("form", made))
    topics = _topics(catalogue.of_course(enrolment.course))
    return course_page(request, "authoring/new", enrolment, form=form, kinds=KIND_FORMS, topics=topics)


def _searched(request: SignedInRequest, cards: Collection[catalogue.Card]) -> dict[str, object]:
    query = catalogue.Query(*(request.GET.get(name, "") for name in ("words", "topic", "difficulty")))
    choices = {"topics": _topics(cards), "difficulties": list(map(str, DIFFICULTIES))}
    return {"cards": catalogue.search(cards, query), "total": len(cards), "query": query, **choices}


def _topics(cards: Collection[catalogue.Card]) -> list[str]:
    return sorted({card.topic for card in cards} - {""})
