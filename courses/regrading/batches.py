"""A worker's share of a regrade: a second or two at a time, so that it takes turns with the rest of its queue."""

import logging
import time
from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from pydantic import TypeAdapter

import grader
from courses.assignments.scoring import SCORED_STATUSES
from courses.disputes.accepting import accepted_answers
from courses.grading import MAX_TRIES
from courses.models import Regrade, RegradeItem, Submission
from courses.models import State as Grading
from courses.regrading import answers
from courses.verdicts import add_verdict, locked_verdict

logger = logging.getLogger(__name__)

BATCH_SECONDS = 1.0
BATCH_ITEMS = 100

Stage, State = Regrade.Stage, RegradeItem.State
_FRESH = TypeAdapter(answers.Fresh)


def work(regrade_id: int, batch: int) -> bool:
    """Does that batch, unless another worker has claimed it. Returns whether the caller should queue the next."""
    if not _working().filter(pk=regrade_id, batches=batch).update(batches=batch + 1, claimed_at=timezone.now()):
        return False
    regrade = Regrade.objects.select_related("version").get(pk=regrade_id)
    if not regrade.is_working:
        return False
    is_dry = regrade.stage == Stage.TRYING
    left = regrade.items.filter(state=State.WAITING if is_dry else State.DIFFERENT)
    related = left.select_related("submission__variant", "submission__verdict").order_by("pk")
    if is_dry:
        prefetched = related.prefetch_related("submission__variant__version", "submission__marks")
        _try_all(regrade, list(prefetched[:BATCH_ITEMS]))
    else:
        for item in _for_a_while(related.select_related("submission__student")[:BATCH_ITEMS]):
            _apply(regrade, item)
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


def _for_a_while(items: Iterable[RegradeItem]) -> Iterator[RegradeItem]:
    ends = time.monotonic() + BATCH_SECONDS
    for item in items:
        yield item
        if time.monotonic() > ends:
            return


def _try_all(regrade: Regrade, items: list[RegradeItem]) -> None:
    """Their tries are counted beforehand, in case one brings the worker down. After that, each is tried alone."""
    items = [item for item in items if item.tries][:1] or items
    rows = regrade.items.filter(pk__in=[item.pk for item in items], state=State.WAITING)
    rows.update(tries=F("tries") + 1)
    prints = {item.pk: answers.fingerprint(item.submission) for item in items}
    known = dict(regrade.items.filter(fingerprint__in=prints.values()).values_list("fingerprint", "fresh"))
    accepted = accepted_answers(regrade.version.exercise_id)
    for item in _for_a_while(items):
        try:
            _try(regrade, item, prints[item.pk], known, accepted)
        except Exception:
            logger.exception("Regrading submission %s failed.", item.submission_id)
        item.tries += 1
    with transaction.atomic():
        waiting = set(rows.select_for_update().values_list("pk", flat=True))  # not erased, nor done by another worker
        RegradeItem.objects.bulk_create(  # far quicker than `bulk_update`
            [item for item in items if item.pk in waiting],
            update_conflicts=True,
            unique_fields=["pk"],
            update_fields=["state", "tries", "fingerprint", "fresh", "is_outdated", "before", "after"],
        )


def _try(regrade: Regrade, item: RegradeItem, fingerprint: str, known: dict[str, Any], accepted: set[str]) -> None:
    """Saves nothing. `known` holds the results of the answers that have been graded, by fingerprint."""
    submission = item.submission
    counted = submission.verdict.content if submission.verdict else None
    if item.tries >= MAX_TRIES:
        item.state, item.before, item.after = State.FAILED, _score(counted), _score(counted)
        return
    if fingerprint not in known:
        known[fingerprint] = _FRESH.dump_python(answers.grade_again(submission, regrade.version), mode="json")
    fresh = _FRESH.validate_python(known[fingerprint])
    result = answers.revised(submission, counted, fresh, regrade.if_changed, accepted)
    item.state = State.DIFFERENT if result else State.SAME
    item.fingerprint, item.fresh = fingerprint, known[fingerprint]
    item.is_outdated = answers.is_outdated(submission, fresh)
    item.before, item.after = _score(counted), _score(result or counted)


@transaction.atomic
def _apply(regrade: Regrade, item: RegradeItem) -> None:
    """From the verdict that counts now, since staff may have marked it after the dry run."""
    submission, row = item.submission, regrade.items.filter(pk=item.pk)
    counted = None if _is_revived(submission) else locked_verdict(submission).content
    if not row.filter(state=State.DIFFERENT).update(state=State.APPLIED):
        return
    fresh, accepted = _FRESH.validate_python(item.fresh), accepted_answers(regrade.version.exercise_id)
    result = answers.revised(submission, counted, fresh, regrade.if_changed, accepted)
    verdict = result and add_verdict(submission, result, regrade.engine_version)
    row.update(verdict=verdict, before=_score(counted), after=_score(result or counted))


def _is_revived(submission: Submission) -> bool:
    """If the grader had failed on it, it is graded now. The attempt that was given back stays given back."""
    failed = Submission.objects.filter(pk=submission.pk, state=Grading.FAILED)
    return submission.state == Grading.FAILED and bool(failed.update(state=Grading.GRADED))


def _score(verdict: grader.Verdict | None) -> float | None:
    return verdict.score if verdict and verdict.status in SCORED_STATUSES else None
