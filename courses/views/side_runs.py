from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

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
    awaited = replays.still_pending(request.GET.get("awaiting", ""))
    if not (row := awaited or replays.ask_for(submission_or_404(request.user, pk), part, request.user)):
        raise Http404
    return render(request, "courses/parts/replay.html", {"replay": row})
