from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from courses import jobs, revealing
from courses.access import SignedInRequest, own_variants, submission_or_404
from courses.middleware import is_htmx
from courses.models import Trial
from courses.side_runs import replays


@require_safe
def trial(request: SignedInRequest, trial: int) -> HttpResponse:
    shown = get_object_or_404(Trial, pk=trial, variant__in=own_variants(request.user))
    return render(request, "courses/parts/trial.html" if is_htmx(request) else "courses/trial.html", {"trial": shown})


@require_safe
@never_cache
def replay(request: SignedInRequest, pk: int, part: str) -> HttpResponse:
    """The first request starts it, and the page asks again until it is there."""
    shown = submission_or_404(request.user, pk)
    if not shown.verdict or part not in replays.available(shown.verdict):
        raise Http404
    if not revealing.shows_feedback(shown.variant, request.user):
        raise Http404
    is_whole = revealing.is_revealed(shown.variant, request.user)
    row, is_new = shown.verdict.replays.get_or_create(part=part, is_whole=is_whole)
    if is_new:
        jobs.start(row)
    elif not (row.is_pending or row.result):
        row.delete()  # so that asking again tries again
    return render(request, "courses/parts/replay.html", {"replay": row})
