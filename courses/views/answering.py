"""The exercise's page and its form. Every button posts the form here, so without JavaScript the answer comes back."""

from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import reselect, reswap, retarget

import grader
from courses import jobs, lingering, offering, variants
from courses.access import SignedInRequest, submission_or_404
from courses.assignments import timed_drafts
from courses.drafts import Draft
from courses.middleware import is_htmx
from courses.models import Enrolment, Variant
from courses.rate_limits import TooFastError
from courses.sheets import sheet_of
from courses.side_runs import trials
from courses.submitting import ClosedError, submit
from courses.views.results import result_context, variant_context

_REFUSED = HTTPStatus.UNPROCESSABLE_ENTITY


@dataclass(frozen=True)
class _Visit:
    request: SignedInRequest
    enrolment: Enrolment
    variant: Variant
    draft: Draft

    def page(self, extra: dict[str, object], status: HTTPStatus = HTTPStatus.OK) -> HttpResponse:
        user, latest = self.request.user, self.variant.submissions.first()
        context = result_context(latest, user) if latest else variant_context(self.variant, user)
        context |= {"enrolment": self.enrolment, "sheet": sheet_of(self.variant, self.draft), **extra}
        return render(self.request, "courses/exercise.html", context, status=status)

    def fragment(self, template: str, context: dict[str, object], status: HTTPStatus) -> HttpResponse:
        """For htmx. Anyone else gets the page around it."""
        if is_htmx(self.request):
            return render(self.request, template, context, status=status)
        return self.page(context, status)


def respond(request: SignedInRequest, enrolment: Enrolment, variant: Variant) -> HttpResponse:
    if request.method != "POST":
        latest = variant.submissions.first()
        draft = Draft.from_answer(grader.Answer.from_json(latest.answer)) if latest else Draft()
        return _Visit(request, enrolment, variant, timed_drafts.kept(variant) or draft).page({})
    form, visit = request.POST, _Visit(request, enrolment, variant, Draft.from_form(request.POST))
    if form.get("variant") != str(variant.pk):
        return _replacing("main", visit.page({"refusal": offering.CHANGED}, _REFUSED))
    if timed_drafts.is_timed(variant):
        if "draft" in form:
            return _keep(visit)
        with suppress(ClosedError):  # which submitting reports
            timed_drafts.keep(variant, visit.draft)
    if (owner := form.get("hint")) is not None:
        return _hint(visit, owner)
    return _run(visit, part) if (part := form.get("run")) else _submit(visit)


def _keep(visit: _Visit) -> HttpResponse:
    try:
        timed_drafts.keep(visit.variant, visit.draft)
    except ClosedError as error:
        return visit.fragment("courses/parts/result.html", {"refusal": str(error)}, _REFUSED)
    return HttpResponse(status=HTTPStatus.NO_CONTENT) if is_htmx(visit.request) else redirect(visit.variant)


def _hint(visit: _Visit, owner: str) -> HttpResponse:
    try:
        variants.show_hint(visit.variant, owner)
    except KeyError:
        raise Http404 from None
    return _replacing(f"#hints-{owner}", visit.page({"hinted": owner}))


def _run(visit: _Visit, part_id: str) -> HttpResponse:
    part = next((part for part in visit.variant.instance.parts if part.id == part_id), None)
    if not part or not isinstance(part.question, grader.CodeQuestion):
        raise Http404
    context: dict[str, object] = {"tried": part.id}
    try:
        trial = trials.add(visit.variant, part, visit.draft.part_answer(part))
    except (grader.AnswerError, trials.TrialRefused, TooFastError) as error:
        context["trial_refusal"], status = str(error), _REFUSED
    else:
        jobs.start(trial)
        context["trial"], status = trial, HTTPStatus.ACCEPTED
    return retarget(visit.fragment("courses/parts/trial.html", context, status), f"#trial-{part.id}")


def _submit(visit: _Visit) -> HttpResponse:
    instance = visit.variant.instance
    try:
        submission = submit(visit.variant, visit.draft.to_answer(instance))
    except (grader.AnswerError, ClosedError) as error:
        return visit.fragment("courses/parts/result.html", {"refusal": _naming_the_part(instance, error)}, _REFUSED)
    except TooFastError as error:
        response = visit.fragment("courses/parts/result.html", {"refusal": str(error)}, HTTPStatus.TOO_MANY_REQUESTS)
        response["Retry-After"] = error.seconds
        return response
    has_settled = lingering.until_settled(submission)
    if not is_htmx(visit.request):
        return redirect(submission)
    if has_settled:
        submission = submission_or_404(visit.request.user, submission.pk)
    context = result_context(submission, visit.request.user)
    return render(visit.request, "courses/parts/update.html", context, status=HTTPStatus.CREATED)


def _naming_the_part(instance: grader.Instance, error: Exception) -> str:
    ids = [part.id for part in instance.parts]
    if isinstance(error, grader.AnswerError) and error.part and len(ids) > 1:
        return f"Part {ids.index(error.part) + 1}: {error}"
    return str(error)


def _replacing(selector: str, page: HttpResponse) -> HttpResponse:
    """Has htmx take just one element from the page."""
    return reswap(reselect(retarget(page, selector), selector), "outerHTML")
