"""Puts exercises into a course. A changed exercise gets a new version, and the old ones stay."""

import re
from pathlib import Path

from django.db import transaction

import grader
from courses.models import Course, Exercise, ExerciseVersion

BUILT_IN_FOLDER = Path(__file__).parent / "content"


class CourseFolderError(ValueError):
    """The message lists every problem, one on each line."""


def built_in_course() -> Course:
    return Course.objects.get_or_create(slug="node", defaults={"title": "How Node.js schedules work"})[0]


def load_folder(course: Course, root: Path) -> None:
    """Make the course match `root/<unit>/<exercise>/`. If any exercise is bad, nothing changes."""
    found = _read_folder(course, root)
    with transaction.atomic():
        for position, (slug, (unit, content)) in enumerate(found.items(), 1):
            exercise, _ = course.exercises.update_or_create(slug=slug, defaults={"unit": unit, "position": position})
            _save(exercise, content)
        course.exercises.exclude(slug__in=found).update(current=None)


def publish(exercise: Exercise, content: grader.Exercise) -> ExerciseVersion:
    """Raises `grader.ExerciseError`, and changes nothing, if a new version does not verify."""
    _verify_if_new(exercise.course, exercise.slug, content)
    return _save(exercise, content)


def _verify_if_new(course: Course, slug: str, content: grader.Exercise) -> None:
    """It runs the simulator, so no transaction should be open."""
    last = _last_version(course, slug)
    if (last is None or last.files != content.files) and (problems := grader.verify(content).problems):
        raise grader.ExerciseError(problems)


def _last_version(course: Course, slug: str) -> ExerciseVersion | None:
    return ExerciseVersion.objects.filter(exercise__course=course, exercise__slug=slug).order_by("number").last()


@transaction.atomic
def _save(exercise: Exercise, content: grader.Exercise) -> ExerciseVersion:
    files = dict(content.files)
    version = _last_version(exercise.course, exercise.slug)
    if version is None or version.files != files:
        version = exercise.versions.create(
            number=version.number + 1 if version else 1,
            files=files,
            kind=content.kind,
            title=content.title,
            topic=content.topic,
        )
    exercise.current = version
    exercise.save(update_fields=["current"])
    return version


def _read_folder(course: Course, root: Path) -> dict[str, tuple[str, grader.Exercise]]:
    found: dict[str, tuple[str, grader.Exercise]] = {}
    problems: list[str] = []
    for folder in grader.find_exercises(root):
        slug, unit = _unnumbered(folder), _unnumbered(folder.parent)
        if slug in found:
            problems.append(f"{folder}: another exercise is named {slug}.")
        try:
            found[slug] = unit, (content := grader.Exercise.from_folder(folder))
            _verify_if_new(course, slug, content)
        except grader.ExerciseError as error:
            problems += [f"{folder}: {problem}" for problem in error.problems]
    if problems:
        raise CourseFolderError("\n".join(problems))
    return found


def _unnumbered(folder: Path) -> str:
    """The number only orders the folders, so renumbering keeps an exercise's address and history."""
    return re.sub(r"^\d+-", "", folder.name)
