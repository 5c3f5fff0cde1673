from http import HTTPStatus

from django import forms
from django.contrib import messages
from django.db.models import Prefetch, QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

import grader
from courses import lingering, marking, revealing
from courses.access import (
    SignedInRequest,
    enrolment_or_404,
    own_pending_submission,
    staff_or_404,
    submission_or_404,
    visible_submissions,
)
from courses.drafts import Draft
from courses.models import Enrolment, Submission
from courses.sheets import sheet_of
from courses.views.framing import course_page, page_of
from courses.views.results import result_context


class MarkForm(forms.Form):
    score = forms.FloatField(label="Mark, out of 100", min_value=0, max_value=100)
    comment = forms.CharField(
        label="Comment for the student", required=False, max_length=5000, widget=forms.Textarea({"rows": 3})
    )


@require_safe
def history(request: SignedInRequest, course: str) -> HttpResponse:
    enrolment = enrolment_or_404(request.user, course)
    submissions = visible_submissions(request.user).filter(version__exercise__course=enrolment.course)
    return _list(request, "history", enrolment, submissions)


@require_safe
def marking_queue(request: SignedInRequest, course: str) -> HttpResponse:
    enrolment = staff_or_404(request.user, course)
    return _list(request, "marking", enrolment, marking.waiting(enrolment.course))


@require_safe
def submission(request: SignedInRequest, pk: int) -> HttpResponse:
    return _page(request, submission_or_404(request.user, pk), {})


@require_safe
def result(request: SignedInRequest, pk: int) -> HttpResponse:
    pending = own_pending_submission(request.user, pk)
    if pending and not lingering.until_settled(pending):  # nothing else on the page has changed
        return render(request, "courses/parts/result.html", {"submission": pending})
    context = result_context(submission_or_404(request.user, pk), request.user)
    return render(request, "courses/parts/update.html", context)


@require_POST
def mark(request: SignedInRequest, pk: int, part: str) -> HttpResponse:
    shown = submission_or_404(request.user, pk)
    course = staff_or_404(request.user, shown.version.exercise.course.slug).course
    if part not in marking.markable_parts(shown):
        raise Http404
    form = MarkForm(request.POST, prefix=part)
    if not form.is_valid():
        return _page(request, shown, {part: form}, HTTPStatus.UNPROCESSABLE_ENTITY)
    marking.mark(shown, request.user, part, form.cleaned_data["score"] / 100, form.cleaned_data["comment"])
    messages.success(request, f"The mark for {_name(shown)} is saved.")
    waiting = marking.waiting(course)
    following = waiting.filter(pk=shown.pk).first() or waiting.first()
    return redirect(following) if following else redirect("marking", course.slug)


def list_rows(submissions: QuerySet[Submission]) -> QuerySet[Submission]:
    """With what a list shows of each, and nothing bulky."""
    rows = submissions.select_related("student", "verdict", "version", "variant__assigned__assignment")
    return rows.defer("answer", "version__files", "verdict__result", "variant__data")


def _name(shown: Submission) -> str:
    person = Enrolment.with_dropped.filter(course=shown.version.exercise.course, user=shown.student).first()
    return person.display_name if person else shown.student.username


def _list(
    request: SignedInRequest, template: str, enrolment: Enrolment, submissions: QuerySet[Submission]
) -> HttpResponse:
    rows = list_rows(submissions)
    if enrolment.is_staff:
        places = Enrolment.with_dropped.filter(course=enrolment.course)
        rows = rows.prefetch_related(Prefetch("student__enrolments", places, to_attr="places"))
    # Sorting a large class's ids is quick, and sorting its whole rows is not.
    page = page_of(request, submissions.values_list("pk", flat=True))
    page.object_list = rows.filter(pk__in=list(page))
    unscored = () if enrolment.is_staff else revealing.unscored(request.user, enrolment.course)
    return course_page(request, template, enrolment, page=page, unscored=unscored)


def _page(
    request: SignedInRequest, shown: Submission, sent: dict[str, MarkForm], status: HTTPStatus = HTTPStatus.OK
) -> HttpResponse:
    enrolment = enrolment_or_404(request.user, shown.version.exercise.course.slug)
    markable = marking.markable_parts(shown) if enrolment.is_staff else ()
    context = {
        "enrolment": enrolment,
        "student_name": _name(shown),
        "sheet": sheet_of(shown.variant, Draft.from_answer(grader.Answer.from_json(shown.answer))),
        "mark_forms": [sent.get(part, MarkForm(prefix=part)) for part in markable],
    }
    return render(request, "courses/submission.html", context | result_context(shown, request.user), status=status)
