"""The rules for an exercise's draft. Every save is kept, so no one's work is lost to another's."""

from collections.abc import Mapping
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

import grader
from courses import jobs, ordering, publishing
from courses.authoring.findings import findings_of
from courses.models import Course, Exercise, Revision, User
from courses.slugs import candidates, slug_of

#: Looplab may have been upgraded since a check, so an old one is made again.
_CHECK_LASTS = timedelta(hours=1)


class Refusal(Exception):
    """The message is for the author. Nothing has changed."""


@transaction.atomic
def create(course: Course, name: str, unit: str, files: Mapping[str, str], author: User) -> Exercise:
    """A draft that students cannot see, at the end of its unit. Its address is `name`, numbered if that is taken."""
    course.lock()
    taken = set(course.exercises.values_list("slug", flat=True))
    slug = next(each for each in candidates(slug_of(name.lower(), "exercise")) if each not in taken)
    exercise = ordering.append(course, slug, unit, own=True)
    ordering.arrange(course)
    with_check(add(exercise, files, author))
    return exercise


@transaction.atomic
def draft_of(exercise: Exercise) -> Revision:
    """A version that came from elsewhere, such as an import or the library, replaces the draft."""
    exercise.course.lock()
    draft, version = exercise.revisions.filter(refused=False).first(), publishing.last_version(exercise)
    if version and (draft is None or draft.version_id != version.pk):
        return add(exercise, version.files, None)
    return draft or add(exercise, {}, None)


def with_check(draft: Revision) -> Revision:
    """The draft, which now has a recent check or is waiting for one."""
    recent = draft.state == jobs.State.DONE and timezone.now() - draft.state_since < _CHECK_LASTS
    if not (recent or draft.is_pending):
        jobs.move(draft, jobs.State.QUEUED)
    return draft


@transaction.atomic
def save(base: Revision, files: Mapping[str, str], author: User) -> Revision:
    """`base` is the draft that the author began from. If it is the draft no longer, the save is kept as `refused`."""
    exercise = base.exercise
    draft = draft_of(exercise)
    if files == draft.files or files == base.files:
        return with_check(draft)
    if base.files != draft.files:
        return exercise.revisions.create(files=dict(files), author=author, version=base.version, refused=True)
    Exercise.objects.filter(pk=exercise.pk).update(edited=True)
    return with_check(add(exercise, files, author))


def add(exercise: Exercise, files: Mapping[str, str], author: User | None) -> Revision:
    """Make these files the draft, whatever it was."""
    exercise.revisions.exclude(state=jobs.State.IDLE).update(state=jobs.State.IDLE, findings="")
    return exercise.revisions.create(files=dict(files), author=author, version=publishing.last_version(exercise))


@transaction.atomic
def publish(seen: Revision, author: User) -> int:
    """Give students the draft that the author has seen, and return its version's number. Raises `Refusal`."""
    draft = draft_of(seen.exercise)
    if draft != seen:
        raise Refusal("Nothing was published, because the draft has changed since you opened it. This is the new one.")
    if not (findings := findings_of(draft)) or findings.problems:
        raise Refusal("Nothing was published. A draft must pass its check first.")
    draft.version = publishing.publish(seen.exercise, grader.Exercise.from_files(draft.files), author)
    draft.save(update_fields=["version"])
    Exercise.objects.filter(pk=seen.exercise_id).update(edited=True)
    return draft.version.number


@transaction.atomic
def move(exercise: Exercise, unit: str, place: int) -> None:
    exercise.course.lock()
    ordering.move(exercise, unit, place)


@transaction.atomic
def retire(exercise: Exercise) -> None:
    """Stop offering it. Its versions and submissions stay. Raises `Refusal`."""
    exercise.course.lock()
    if assigned := exercise.assigned.first():
        raise Refusal(f"It is part of \u201c{assigned.assignment}\u201d, and retiring it would change those grades.")
    Exercise.objects.filter(pk=exercise.pk).update(current=None, edited=True)


@transaction.atomic
def discard(exercise: Exercise) -> None:
    """Delete an exercise that students were never given. Raises `Refusal`."""
    exercise.course.lock()
    if exercise.versions.exists() or exercise.assigned.exists():
        raise Refusal("An exercise that has been published or assigned cannot be deleted. Retire it instead.")
    exercise.delete()
