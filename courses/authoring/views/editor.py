from collections.abc import Callable, Mapping

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from courses.access import SignedInRequest
from courses.authoring import catalogue, differences, drafting, simple_form
from courses.authoring.preview import preview_of
from courses.authoring.views.pages import address, base_or_404, exercise_or_404
from courses.models import Enrolment, Exercise, Revision
from courses.views.framing import course_page

_TABS = ("form", "files", "history")


def form(request: SignedInRequest, course: str, slug: str) -> HttpResponse:
    enrolment, exercise = exercise_or_404(request, course, slug)
    if request.method == "POST":
        return _save(request, exercise, "form", lambda files: simple_form.edited(files, request.POST))
    draft = drafting.with_check(drafting.draft_of(exercise))
    if not (shown := simple_form.form_of(draft.files)):
        messages.info(request, "The form cannot show exercise.yaml as it is now, so here are the files.")
        return redirect(address("files", exercise))
    return _editor(request, "form", enrolment, draft, form=shown)


def files(request: SignedInRequest, course: str, slug: str) -> HttpResponse:
    enrolment, exercise = exercise_or_404(request, course, slug)
    if request.method == "POST":
        return _save(request, exercise, "files", lambda _: simple_form.folder_from(request.POST))
    draft = drafting.with_check(drafting.draft_of(exercise))
    return _editor(request, "files", enrolment, draft, files=differences.in_order(draft.files))


@require_safe
def check(request: SignedInRequest, course: str, slug: str, save: int) -> HttpResponse:
    enrolment, exercise = exercise_or_404(request, course, slug)
    preview = preview_of(get_object_or_404(exercise.revisions, pk=save))
    return course_page(request, "authoring/parts/check", enrolment, exercise=exercise, preview=preview)


@require_POST
def publish(request: SignedInRequest, course: str, slug: str, save: int) -> HttpResponse:
    _, exercise = exercise_or_404(request, course, slug)
    try:
        number = drafting.publish(get_object_or_404(exercise.revisions, pk=save), request.user)
        messages.success(request, f"Version {number} is published.")
    except drafting.Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect(address("form", exercise))


def _editor(request: SignedInRequest, tab: str, enrolment: Enrolment, draft: Revision, **shown: object) -> HttpResponse:
    card = catalogue.card_of(draft.exercise.slug, draft.exercise.unit, draft.files)
    context = {"exercise": draft.exercise, "card": card, "tab": tab, "preview": preview_of(draft)}
    return course_page(request, f"authoring/{tab}", enrolment, **context, **shown)


def _save(
    request: SignedInRequest, exercise: Exercise, tab: str, edit: Callable[[Mapping[str, str]], dict[str, str]]
) -> HttpResponse:
    """A script is told where to go only if the page that it has no longer shows the draft."""
    base = base_or_404(request, exercise)
    edited = edit(base.files)
    saved = drafting.save(base, edited, request.user)
    wanted = request.POST.get("then") if request.POST.get("then") in _TABS else tab
    following = saved.get_absolute_url() if saved.refused else address(str(wanted), exercise)
    if request.accepts("text/html"):
        return redirect(following)
    if saved.refused or saved.files != edited or request.POST.get("then"):
        return JsonResponse({"go": following})
    card = catalogue.card_of(exercise.slug, exercise.unit, saved.files)
    return JsonResponse({"base": saved.pk, "title": card.title, "check": address("check", exercise, saved.pk)})
