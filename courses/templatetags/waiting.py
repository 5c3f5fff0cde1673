"""When a page that waits for a worker asks again. In a rush, asking must leave the cores to the workers."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django import template
from django.utils import timezone

from courses.models import State, Submission
from courses.prepared import prepared

register = template.Library()

_SOONEST_MS, _LATEST_MS = 60, 10_000
#: About how long each answer that is ahead in the line holds it up.
_MS_PER_ANSWER = 50
#: So many answers within so long, over the whole site, make a rush.
_RUSH, _RUSH_WITHIN = 20, timedelta(seconds=5)


@register.filter
def seconds_since(start: datetime) -> float:
    return (timezone.now() - start).total_seconds()


@register.filter
def poll_ms(start: datetime) -> int:
    """Most results take a few hundredths of a second; a page that has waited longer asks less often."""
    return round(min(max(seconds_since(start) * 1000 / 6, _SOONEST_MS), _LATEST_MS))


@register.filter
def verdict_poll_ms(submission: Submission) -> int:
    """Not before its turn is likely to have come."""
    return max(poll_ms(submission.submitted_at), _MS_PER_ANSWER * len(_ahead(submission.pk)))


@register.filter
def replay_poll_ms(start: datetime) -> int:
    """Replays give way to grading, and the student has a verdict to read meanwhile."""
    return min(4 * poll_ms(start), _LATEST_MS)


@register.simple_tag
def is_a_rush() -> bool:
    """Then a page does no work that its student has not asked for."""
    return any(timezone.now() - submitted_at < _RUSH_WITHIN for submitted_at in _start_of_rush())


@prepared
def _start_of_rush() -> Iterable[datetime]:
    return Submission.objects.order_by("-pk").values_list("submitted_at", flat=True)[_RUSH - 1 : _RUSH]


@prepared
def _ahead(submission: int) -> Iterable[int]:
    """Each student counts once, since they take turns."""
    earlier = Submission.objects.filter(state=State.QUEUED, pk__lt=submission).order_by()
    return earlier.values_list("student", flat=True).distinct()[: _LATEST_MS // _MS_PER_ANSWER]
