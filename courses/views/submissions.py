from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from courses.access import SignedInRequest, enrolment_or_404, visible_submissions
from courses.drafts import Draft
from courses.models import Submission

PAGE_SIZE = 50
RECENT = 5
SLOW_SECONDS = 10


@require_safe
def history(request: SignedInRequest, course: str) -> HttpResponse:
    enrolment = enrolment_or_404(request.user, course)
    submissions = visible_submissions(request.user).filter(version__exercise__course=enrolment.course)
    rows = submissions.defer("answer", "version__files", "verdict__result")
    page = Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "courses/history.html", {"course": enrolment.course, "enrolment": enrolment, "page": page})


@require_safe
def submission(request: SignedInRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(visible_submissions(request.user), pk=pk)
    context = {
        "course": shown.version.exercise.course,
        "version": shown.version,
        "program": shown.version.instance.parts[0].program,
        "answer": Draft(**shown.answer["main"]),
    }
    return render(request, "courses/submission.html", context | result_context(shown))


@require_safe
def result(request: SignedInRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(visible_submissions(request.user).defer("answer", "version__files"), pk=pk)
    return render(request, "courses/parts/result.html", result_context(shown))


def result_context(shown: Submission) -> dict[str, object]:
    """The querysets are lazy, and a pending result does not use them."""
    exercise = shown.version.exercise
    waited = (timezone.now() - shown.submitted_at).total_seconds()
    others = Submission.objects.filter(student=shown.student_id, version__exercise=exercise).exclude(pk=shown.pk)
    return {
        "submission": shown,
        # Most verdicts take a few hundredths of a second; a page that has waited longer asks less often.
        "poll_ms": round(1000 * min(max(waited / 2, 0.04), 2)),
        "slow": waited > SLOW_SECONDS,
        "others": others.select_related("verdict").defer("answer", "verdict__result")[:RECENT],
        "following": exercise.course.exercises.exclude(current=None).filter(position__gt=exercise.position),
    }
