"""A worker's share of a regrade: a second or two at a time, so that it takes turns with the rest of its queue."""

import logging
import time
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from pydantic import TypeAdapter

import grader
from courses.assignments.scoring import SCORED_STATUSES
from courses.grading import MAX_TRIES
from courses.models import Regrade, RegradeItem
from courses.regrading import answers
from courses.verdicts import add_verdict, locked_verdict

logger = logging.getLogger(__name__)

BATCH_SECONDS = 1.0
BATCH_ITEMS = 100

Stage, State = Regrade.Stage, RegradeItem.State
_FRESH = TypeAdapter(tuple[grader.PartResult, ...])


def work(regrade_id: int, batch: int) -> bool:
    """Does that batch, unless another worker has claimed it. Returns whether the caller should queue the next."""
    if not _working().filter(pk=regrade_id, batches=batch).update(batches=batch + 1, claimed_at=timezone.now()):
        return False
    regrade = Regrade.objects.select_related("version").get(pk=regrade_id)
    if not regrade.is_working:
        return False
    is_dry = regrade.stage == Stage.TRYING
    left = regrade.items.filter(state=State.WAITING if is_dry else State.DIFFERENT)
    related = left.select_related("submission__variant__version", "submission__verdict", "submission__student")
    ends = time.monotonic() + BATCH_SECONDS
    for item in related.order_by("pk")[:BATCH_ITEMS]:
        (_try if is_dry else _apply)(regrade, item)
        if time.monotonic() > ends:
            break
    if left.exists():
        return True
    Regrade.objects.filter(pk=regrade_id, stage=regrade.stage).update(stage=Stage.READY if is_dry else Stage.APPLIED)
    return False


def stalled() -> list[tuple[int, int]]:
    """Each regrade whose message or worker must have been lost, and the batch that it needs."""
    expired = timezone.now() - timedelta(seconds=settings.GRADING_TIMEOUT)
    return list(_working().filter(claimed_at__lt=expired).values_list("pk", "batches"))


def _working() -> QuerySet[Regrade]:
    return Regrade.objects.filter(stage__in=[Stage.TRYING, Stage.APPLYING])


def _try(regrade: Regrade, item: RegradeItem) -> None:
    submission, row = item.submission, regrade.items.filter(pk=item.pk, state=State.WAITING)
    assert submission.verdict
    fingerprint, counted = answers.fingerprint(submission), submission.verdict.content
    if item.tries >= MAX_TRIES:
        row.update(state=State.FAILED, **_scores(counted, None))
        return
    stored = regrade.items.filter(fingerprint=fingerprint).values_list("fresh", flat=True).first()
    if stored is None:
        row.update(tries=item.tries + 1)  # beforehand, in case it brings the worker down
        try:
            stored = _FRESH.dump_python(answers.grade_again(submission, regrade.version), mode="json")
        except Exception:
            logger.exception("Regrading submission %s failed.", submission.pk)
            return
    fresh = _FRESH.validate_python(stored)
    result = answers.revised(submission, counted, fresh, regrade.if_changed)
    row.update(
        state=State.DIFFERENT if result else State.SAME,
        fingerprint=fingerprint,
        fresh=stored,
        is_outdated=answers.is_outdated(counted, fresh),
        **_scores(counted, result),
    )


@transaction.atomic
def _apply(regrade: Regrade, item: RegradeItem) -> None:
    """From the verdict that counts now, since staff may have marked it after the dry run."""
    counted = locked_verdict(item.submission).content
    row = regrade.items.filter(pk=item.pk)
    if not row.filter(state=State.DIFFERENT).update(state=State.APPLIED):
        return
    fresh = _FRESH.validate_python(item.fresh)
    result = answers.revised(item.submission, counted, fresh, regrade.if_changed)
    verdict = result and add_verdict(item.submission, result, regrade.engine_version)
    row.update(verdict=verdict, **_scores(counted, result))


def _scores(counted: grader.Verdict, result: grader.Verdict | None) -> dict[str, float | None]:
    sides = {"before": counted, "after": result or counted}
    return {side: each.score if each.status in SCORED_STATUSES else None for side, each in sides.items()}
