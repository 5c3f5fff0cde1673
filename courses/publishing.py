"""Puts exercises into a course. A changed exercise gets a new version, and the old ones stay."""

from pathlib import Path

from django.db import transaction
from django.db.models import QuerySet

import grader
from courses import ordering
from courses.folders import BUILT_IN_FOLDER
from courses.lessons.units import read_library
from courses.models import Course, Exercise, ExerciseVersion, User


def built_in_course() -> Course:
    return Course.objects.get_or_create(slug="node", defaults={"title": "How Node.js schedules work"})[0]


def load_library(course: Course) -> None:
    load_folder(course, BUILT_IN_FOLDER)


def load_folder(course: Course, root: Path) -> None:
    """Make the course follow a library, `root/<unit>/<exercise>/`, in all that its instructors have left alone.

    It runs nothing: the library is ours, and the tests verify it.
    Raises `CourseFolderError`, and changes nothing, if any exercise cannot be read.
    """
    entries = read_library(root)
    with transaction.atomic():
        course.lock()
        known = {exercise.slug: exercise for exercise in course.exercises.all()}
        arranged_by_hand = any(exercise.moved for exercise in known.values())
        order = []
        for entry in entries:
            exercise = known.get(entry.slug) or ordering.append(course, entry.slug, entry.unit, own=False)
            if entry.content and not exercise.edited:
                publish(exercise, entry.content)
            exercise.unit = entry.unit
            order.append(exercise)
        ordering.arrange(course, () if arranged_by_hand else order)
        removed = course.exercises.exclude(pk__in=[each.pk for each in order])
        removed.filter(edited=False, assigned=None).update(current=None)


def offered(course: Course) -> QuerySet[Exercise]:
    """What students are given, each with its current version but not that version's files."""
    return course.exercises.exclude(current=None).select_related("current").defer("current__files")


def last_version(exercise: Exercise) -> ExerciseVersion | None:
    return exercise.versions.order_by("number").last()


@transaction.atomic
def publish(exercise: Exercise, content: grader.Exercise, author: User | None = None) -> ExerciseVersion:
    """Give students content that has been verified. It runs nothing."""
    files = dict(content.files)
    version = last_version(exercise)
    if version is None or version.files != files:
        version = exercise.versions.create(
            number=version.number + 1 if version else 1,
            files=files,
            author=author,
            kind=content.kind,
            title=content.title,
            topic=content.topic,
        )
    exercise.current = version
    exercise.save(update_fields=["current"])
    return version
