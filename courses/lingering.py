"""A page's request stays a moment for its verdict. A look at one row costs a tenth of what another request does."""

import threading
from collections.abc import Iterable
from time import monotonic, sleep

from django.conf import settings

from courses.models import PENDING, Submission
from courses.prepared import prepared

_SOONEST_SECONDS = 0.012
#: Half of a web process's threads, so that a backlog or a dead worker holds up no other page.
_PLACES = threading.BoundedSemaphore(settings.WEB_THREADS // 2)


def until_settled(submission: Submission) -> bool:
    """Whether its grading ended in that moment. Call it outside a transaction."""
    if not (submission.is_pending and _PLACES.acquire(blocking=False)):
        return False
    try:
        started = monotonic()
        while (waited := monotonic() - started) < settings.LINGER_SECONDS:
            sleep(max(waited / 4, _SOONEST_SECONDS))
            if not _pending(submission.pk):
                return True
        return False
    finally:
        _PLACES.release()


@prepared
def _pending(pk: int) -> Iterable[int]:
    return Submission.objects.filter(pk=pk, state__in=PENDING).order_by().values_list("pk", flat=True)
