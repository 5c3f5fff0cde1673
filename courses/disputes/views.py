from django.contrib import messages
from django.db.models import F
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_safe

import grader
from courses.access import SignedInRequest, enrolment_or_404, staff_or_404, submission_or_404
from courses.authoring.archives import pack
from courses.disputes import programs, reporting, settling
from courses.disputes.forms import ReportForm, SettleForm
from courses.drafts import Draft
from courses.models import Enrolment
from courses.roster import membership
from courses.sheets import sheet_of
from courses.views.framing import course_page, page_of, posted
from courses.views.results import result_context


@require_http_methods(["GET", "HEAD", "POST"])
def report(request: SignedInRequest, pk: int) -> HttpResponse:
    shown = submission_or_404(request.user, pk)
    if shown.student_id != request.user.pk:
        raise Http404
    enrolment = enrolment_or_404(request.user, shown.version.exercise.course.slug)
    form = ReportForm(posted(request))
    if form.is_valid():
        try:
            reporting.report(shown, form.cleaned_data["message"])
        except reporting.ReportError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, "Your report has gone to the course’s staff. Their reply will appear here.")
            return redirect(request.path)
    return course_page(
        request, "disputes/report", enrolment, submission=shown, thread=reporting.thread(shown), form=form
    )


@require_safe
def disputes(request: SignedInRequest, course: str) -> HttpResponse:
    """The open ones come first, oldest first."""
    enrolment = staff_or_404(request.user, course)
    rows = reporting.in_course(enrolment.course).select_related("submission__student")
    name = membership.roster_name(enrolment.course, "submission__student")
    rows = rows.annotate(name=name).order_by(F("is_open").desc(), "pk")
    waiting = rows.filter(replies=None).count()
    return course_page(request, "disputes/list", enrolment, page=page_of(request, rows), waiting=waiting)


@require_http_methods(["GET", "HEAD", "POST"])
def dispute(request: SignedInRequest, course: str, dispute: int) -> HttpResponse:
    enrolment = staff_or_404(request.user, course)
    row = get_object_or_404(reporting.in_course(enrolment.course), pk=dispute)
    row.submission = shown = submission_or_404(request.user, row.submission_id)
    form = SettleForm(posted(request), settling.remedies(shown, enrolment))
    if form.is_valid():
        messages.success(request, settling.settle(row, author=request.user, **form.cleaned_data))
        return redirect(request.path)
    sheet = sheet_of(shown.variant, Draft.from_answer(grader.Answer.from_json(shown.answer)))
    person = Enrolment.with_dropped.filter(course=enrolment.course, user=shown.student).first()
    context = result_context(shown, request.user) | {"sheet": sheet, "person": person, "form": form, "settling": True}
    return course_page(request, "disputes/dispute", enrolment, **context)


@require_safe
def program(request: SignedInRequest, pk: int) -> HttpResponse:
    shown = submission_or_404(request.user, pk)
    staff_or_404(request.user, shown.version.exercise.course.slug)
    if not (files := programs.files_of(shown)):
        raise Http404
    headers = {"Content-Disposition": f'attachment; filename="submission-{pk}.zip"'}
    return HttpResponse(pack(files), content_type="application/zip", headers=headers)
