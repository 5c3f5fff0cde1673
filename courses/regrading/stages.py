"""An instructor starts a regrade, and then applies or discards it."""

from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

import simulator
from courses.models import PENDING, AssignedExercise, Exercise, Regrade, RegradeItem, Submission, User
from courses.regrading.tasks import enqueue

Stage = Regrade.Stage
_DRY = (Stage.TRYING, Stage.READY)


class RegradeError(Exception):
    """The message says why nothing was done."""


@transaction.atomic
def start(exercise: Exercise, assigned: AssignedExercise | None, if_changed: str, reason: str, author: User) -> Regrade:
    """A dry run by the newest version. It replaces any other of the same answers. Raises `RegradeError`."""
    _wait_for_others(exercise)
    if not exercise.current:
        raise RegradeError("This exercise is retired. Publish it again first.")
    dry = _of(exercise).filter(assigned=assigned, stage__in=_DRY)
    dry.update(stage=Stage.DISCARDED)
    regrade = exercise.current.regrades.create(
        assigned=assigned,
        engine_version=simulator.engine_version(),
        if_changed=if_changed,
        reason=reason,
        author=author,
    )
    # Answers to one program stand together, so that few workers have to explore its solution.
    ended = in_scope(regrade).order_by("variant__data__parameters", "pk").values_list("pk", flat=True)
    RegradeItem.objects.bulk_create(RegradeItem(regrade=regrade, submission_id=pk) for pk in ended)
    transaction.on_commit(partial(enqueue, regrade.pk, 0))
    return regrade


@transaction.atomic
def apply(regrade: Regrade, instructor: User) -> None:
    """From now on its assignments hand out its version. Raises `RegradeError`."""
    exercise = regrade.version.exercise
    _wait_for_others(exercise)
    regrade.refresh_from_db()
    if regrade.stage != Stage.READY:
        raise RegradeError("Only a dry run that has finished can be applied.")
    if is_stale(regrade):
        raise RegradeError("The exercise or the simulator has changed since this dry run. Start another.")
    regrade.stage, regrade.applied_by = Stage.APPLYING, instructor
    regrade.applied_at = regrade.claimed_at = timezone.now()
    regrade.save()
    to_repin(regrade).update(version=regrade.version)
    _of(exercise).filter(stage__in=_DRY).update(stage=Stage.DISCARDED)  # they are out of date
    transaction.on_commit(partial(enqueue, regrade.pk, regrade.batches))


def discard(regrade: Regrade) -> None:
    if not Regrade.objects.filter(pk=regrade.pk, stage__in=_DRY).update(stage=Stage.DISCARDED):
        raise RegradeError("Only a dry run can be discarded.")


def is_stale(regrade: Regrade) -> bool:
    is_newest = Exercise.objects.filter(current=regrade.version).exists()
    return not is_newest or regrade.engine_version != simulator.engine_version()


def in_scope(regrade: Regrade) -> QuerySet[Submission]:
    """Those on which the grader failed are among them."""
    submissions = Submission.objects.filter(version__exercise=regrade.version.exercise_id).exclude(state__in=PENDING)
    return submissions.filter(variant__assigned=regrade.assigned_id) if regrade.assigned_id else submissions


def to_repin(regrade: Regrade) -> QuerySet[AssignedExercise]:
    """Where another version is still handed out."""
    rows = AssignedExercise.objects.filter(exercise=regrade.version.exercise_id).exclude(version=regrade.version)
    return rows.filter(pk=regrade.assigned_id) if regrade.assigned_id else rows


def _of(exercise: Exercise) -> QuerySet[Regrade]:
    return Regrade.objects.filter(version__exercise=exercise)


def _wait_for_others(exercise: Exercise) -> None:
    exercise.course.lock()
    if _of(exercise).filter(stage=Stage.APPLYING).exists():
        raise RegradeError("A regrade of this exercise is being applied. Wait until it has finished.")
