"""Gives each student a copy of an exercise, once. Making one simulates the author's program, and never a student's."""

import secrets
import threading
from contextlib import suppress

from django.db import transaction
from django.db.models import QuerySet

import grader
from courses import explorations
from courses.models import AssignedExercise, ExerciseVersion, User, Variant
from courses.prepared import prepared
from courses.rate_limits import Rate

#: How many seeds are tried for one that is sound, and unlike the student's last.
_DRAWS = 8
#: Making one takes a web process's time.
RATE = Rate("try another", 30)
#: The engine serves one thread of a process at a time.
_ENGINE = threading.Lock()


def current(student: User, version: ExerciseVersion, assigned: AssignedExercise | None = None) -> Variant:
    """A new version keeps the seed, so that mending an exercise does not deal the student another one."""
    last = _newest(student, version, assigned)
    if last and last.version_id == version.pk:
        return last
    made = _make(version.content, [last.seed] if last else [])
    kept = last if last and last.seed == made.seed else None
    return _add(student, version, assigned, made, after=last, hints_shown=kept.hints_shown if kept else {})


def another(student: User, version: ExerciseVersion) -> Variant:
    """A new one to practise on. Raises `TooFastError`."""
    RATE.check_rows(student.variants.all())
    last = _newest(student, version, None)
    made = _make(version.content, [], unlike=grader.Variant.from_json(last.data) if last else None)
    return _add(student, version, None, made, after=last, hints_shown={})


def show_hint(variant: Variant, owner: str) -> None:
    """One more of a part's hints, or with "" of the exercise's own. Raises `KeyError`."""
    instance = variant.instance
    hints = instance.part(owner).hints if owner else instance.hints
    if variant.hints_shown.get(owner, 0) < len(hints):
        variant.hints_shown[owner] = variant.hints_shown.get(owner, 0) + 1
        variant.save(update_fields=["hints_shown"])


def _newest(student: User, version: ExerciseVersion, assigned: AssignedExercise | None) -> Variant | None:
    for variant in _last(student.pk, version.exercise_id, assigned.pk if assigned else None):
        variant.student, variant.assigned = student, assigned
        return variant
    return None


@prepared
def _last(student: int, exercise: int, assigned: int | None) -> QuerySet[Variant]:
    variants = Variant.objects.filter(student=student, version__exercise=exercise, assigned=assigned)
    return variants.select_related("version__exercise__course").order_by("-pk")[:1]


def _make(exercise: grader.Exercise, seeds: list[int], unlike: grader.Variant | None = None) -> grader.Variant:
    with _ENGINE, explorations.shared():
        made = _draw(exercise, seeds, unlike)
        for part in grader.instantiate(exercise, made).parts:
            grader.right_answer(part)  # explores now what the workers would have to when the deadline is near
        return made


def _draw(exercise: grader.Exercise, seeds: list[int], unlike: grader.Variant | None) -> grader.Variant:
    for seed in [*seeds, *(secrets.randbelow(2**31) for _ in range(_DRAWS))]:
        with suppress(grader.ExerciseError):  # publishing tries only a sample of the seeds
            made = grader.make_variant(exercise, seed)
            same = unlike and (made.parameters, made.generated) == (unlike.parameters, unlike.generated)
            if not (same and exercise.varies):
                return made
    return grader.make_variant(exercise, 0)  # one of that sample


@transaction.atomic
def _add(
    student: User,
    version: ExerciseVersion,
    assigned: AssignedExercise | None,
    made: grader.Variant,
    after: Variant | None,
    hints_shown: dict[str, int],
) -> Variant:
    """If another request has added one since `after`, that one stands."""
    student.lock()
    if (newest := _newest(student, version, assigned)) and newest != after:
        return newest
    return student.variants.create(
        version=version, assigned=assigned, seed=made.seed, data=made.to_json(), hints_shown=hints_shown
    )
