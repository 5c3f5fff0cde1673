from http import HTTPStatus

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods
from django_htmx.http import reselect, reswap, retarget

import grader
from courses.access import SignedInRequest, enrolment_or_404
from courses.drafts import Draft
from courses.middleware import is_htmx
from courses.models import ExerciseVersion
from courses.submitting import submit
from courses.views.submissions import result_context


@require_http_methods(["GET", "HEAD", "POST"])
def exercise(request: SignedInRequest, course: str, slug: str) -> HttpResponse:
    exercises = enrolment_or_404(request.user, course).course.exercises
    current = exercises.filter(slug=slug).values("current")
    version = get_object_or_404(ExerciseVersion.objects.select_related("exercise__course"), pk__in=current)
    if request.method == "POST":
        return _submit(request, version)
    if latest := request.user.submissions.filter(version__exercise=version.exercise).first():
        return _page(request, version, Draft(**latest.answer["main"]), result_context(latest))
    return _page(request, version, Draft(), {})


def _submit(request: SignedInRequest, version: ExerciseVersion) -> HttpResponse:
    draft = Draft.from_form(request.POST)
    if request.POST.get("version") != str(version.number):
        reason = "This exercise changed while you were working. Read it again, then submit."
        return _refuse(request, version, draft, reason, whole_page=True)
    try:
        submission = submit(request.user, version, draft.to_answer())
    except grader.AnswerError as error:
        return _refuse(request, version, draft, str(error), whole_page=not is_htmx(request))
    if is_htmx(request):
        return render(request, "courses/parts/result.html", result_context(submission))
    return redirect(submission)


def _refuse(
    request: SignedInRequest, version: ExerciseVersion, draft: Draft, reason: str, *, whole_page: bool
) -> HttpResponse:
    if whole_page:
        page = _page(request, version, draft, {"refusal": reason})
        response = reswap(reselect(retarget(page, "main"), "main"), "outerHTML")
    else:
        response = render(request, "courses/parts/result.html", {"refusal": reason})
    response.status_code = HTTPStatus.UNPROCESSABLE_ENTITY
    return response


def _page(request: SignedInRequest, version: ExerciseVersion, draft: Draft, result: dict[str, object]) -> HttpResponse:
    content = version.instance
    context = {
        "course": version.exercise.course,
        "version": version,
        "prompt": content.prompt,
        "program": content.parts[0].program,
        "draft": draft,
        "editable_files": draft.editable_files(content.parts[0].program),
    }
    return render(request, f"courses/kinds/{version.kind}.html", context | result)
