from collections.abc import Callable, Mapping

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from courses.access import SignedInRequest
from courses.authoring import catalogue, differences, drafting
from courses.authoring.forms import PlaceForm
from courses.authoring.views.pages import address, base_or_404, exercise_or_404
from courses.models import Exercise
from courses.views.framing import course_page, page_of, posted

_SAVES_PER_PAGE = 20


def overview(request: SignedInRequest, course: str, slug: str) -> HttpResponse:
    enrolment, exercise = exercise_or_404(request, course, slug)
    exercises = enrolment.course.exercises
    place = exercises.filter(unit=exercise.unit, position__lte=exercise.position).count()
    form = PlaceForm(posted(request), initial={"unit": exercise.unit, "place": place})
    if form.is_valid():
        drafting.move(exercise, **form.cleaned_data)
        messages.success(request, "Moved.")
        return redirect(request.path)
    saves = exercise.revisions.select_related("author").defer("files", "findings")
    context = {
        "versions": exercise.versions.select_related("author").defer("files").order_by("-number"),
        "saves": page_of(request, saves, _SAVES_PER_PAGE),
        "units": dict.fromkeys(exercises.values_list("unit", flat=True)),
    }
    return course_page(request, "authoring/history", enrolment, **_about(exercise), tab="history", form=form, **context)


def version(request: SignedInRequest, course: str, slug: str, number: int) -> HttpResponse:
    """Against the version before it, another version, or the draft."""
    enrolment, exercise = exercise_or_404(request, course, slug)
    shown = get_object_or_404(exercise.versions.select_related("author"), number=number)
    if request.method == "POST":
        return _restore(request, exercise, shown.files)
    numbers = list(map(str, exercise.versions.order_by("number").values_list("number", flat=True)))
    against, about = request.GET.get("against", str(number - 1)), _about(exercise)
    if against == "draft":
        changes = differences.compare(shown.files, drafting.draft_of(exercise).files)
    else:
        other = exercise.versions.get(number=against).files if against in numbers else {}
        changes = differences.compare(other, shown.files)
    return course_page(
        request, "authoring/version", enrolment, **about, shown=shown, numbers=numbers, against=against, changes=changes
    )


def save(request: SignedInRequest, course: str, slug: str, save: int) -> HttpResponse:
    """Against the draft."""
    enrolment, exercise = exercise_or_404(request, course, slug)
    shown = get_object_or_404(exercise.revisions.select_related("author"), pk=save)
    if request.method == "POST":
        return _restore(request, exercise, shown.files)
    changes = differences.compare(drafting.draft_of(exercise).files, shown.files)
    return course_page(request, "authoring/save", enrolment, **_about(exercise), shown=shown, changes=changes)


@require_POST
def retire(request: SignedInRequest, course: str, slug: str) -> HttpResponse:
    return _remove(request, course, slug, drafting.retire, "Retired. Its versions and submissions are kept.")


@require_POST
def discard(request: SignedInRequest, course: str, slug: str) -> HttpResponse:
    return _remove(request, course, slug, drafting.discard, "Deleted.")


def _remove(
    request: SignedInRequest, course: str, slug: str, rule: Callable[[Exercise], None], done: str
) -> HttpResponse:
    _, exercise = exercise_or_404(request, course, slug)
    try:
        rule(exercise)
    except drafting.Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(address("history", exercise))
    messages.success(request, done)
    return redirect("authoring", course)


def _restore(request: SignedInRequest, exercise: Exercise, files: Mapping[str, str]) -> HttpResponse:
    saved = drafting.save(base_or_404(request, exercise), files, request.user)
    return redirect(saved if saved.refused else address("form", exercise))


def _about(exercise: Exercise) -> dict[str, object]:
    draft = drafting.draft_of(exercise)
    return {"exercise": exercise, "draft": draft, "card": catalogue.card_of(exercise.slug, exercise.unit, draft.files)}
