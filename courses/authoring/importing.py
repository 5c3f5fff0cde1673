"""Brings a course's folder into a course. It adds and updates, never removes, and does all of it or none."""

from dataclasses import dataclass
from pathlib import Path
from zoneinfo import available_timezones

from django.db import transaction

import grader
from courses import ordering, publishing
from courses.authoring import catalogue, drafting
from courses.authoring.outline import OUTLINE, AssignmentLoader, Outline
from courses.course_folder import CourseFolderError, Entry, read_entries
from courses.models import Course, Exercise, User
from grader.document import Document
from grader.layout import MANIFEST
from grader.text_files import Limits, read_files

_OUTLINE_LIMITS = Limits(OUTLINE, files=1, kilobytes=512)


@dataclass(frozen=True)
class Bundle:
    """A folder that has been read, and all that is wrong with it as far as can be told without running anything."""

    entries: list[Entry]
    outline: Outline
    document: Document | None
    problems: list[str]


def read_bundle(root: Path) -> Bundle:
    """The course may lie inside wrapping folders."""
    outlines = sorted(path for path in root.rglob(OUTLINE) if not (path.parent / MANIFEST).exists())
    top = min(outlines, key=lambda path: len(path.parts), default=None)
    entries, problems = read_entries(top.parent if top else root)
    found: list[grader.Problem] = []
    document, outline = _read_outline(top, found) if top else (None, None)
    if top and not all(path.is_relative_to(top.parent) for path in [*outlines, *grader.find_exercises(root)]):
        problems.append(f"Some exercises are outside the folder that {OUTLINE} is in. Import one course at a time.")
    if not (top or entries):
        problems.append(f"There is no {MANIFEST} or {OUTLINE} in it.")
    for index, slug in enumerate(outline.retired if outline else ()):
        if document and slug not in {entry.slug for entry in entries}:
            found.append(document.problem(("retired", index), "There is no folder for this exercise."))
    return Bundle(entries, outline or Outline(), document, [*map(str, found), *problems])


def verify(course: Course, bundle: Bundle, entry: Entry) -> list[str]:
    """Runs the simulator, unless the course is giving students these very files. No transaction should be open."""
    if entry.content is None or entry.slug in bundle.outline.retired:  # it is checked when someone brings it back
        return []
    known = Exercise.objects.filter(course__slug=course.slug, slug=entry.slug)
    if known.values_list("current__files", flat=True).first() == entry.content.files:
        return []
    return [f"{entry.path}: {problem}" for problem in grader.verify(entry.content).problems]


@transaction.atomic
def apply(course: Course, bundle: Bundle, verified: list[str], author: User | None, *, dry_run: bool) -> list[str]:
    """Returns the changes, in words. `verified` is what `verify` found. Raises `CourseFolderError`."""
    course.lock()
    course.refresh_from_db(fields=["archived_at"])
    if course.archived_at:
        raise CourseFolderError("The course is archived, so it cannot be changed.")
    before = {card.slug: card for card in catalogue.of_course(course)}
    known = {exercise.slug: exercise for exercise in course.exercises.all()}
    exercises = []
    for entry in bundle.entries:
        exercise = known.get(entry.slug) or ordering.append(course, entry.slug, entry.unit, own=True)
        _load_exercise(exercise, entry, entry.slug in bundle.outline.retired, author)
        exercises.append(exercise)
    ordering.arrange(course, exercises)
    after = {card.slug: card for card in catalogue.of_course(course)}
    changes = list(filter(None, (_change(before.get(slug), card) for slug, card in after.items())))
    if shifted := [old for old, new in zip(before, filter(before.__contains__, after), strict=True) if old != new]:
        course.exercises.filter(slug__in=shifted).update(moved=True)
        changes.append("Change the order of the exercises.")

    problems = [*bundle.problems, *verified]
    if bundle.document:
        unread = {entry.slug for entry in bundle.entries if entry.content is None and entry.draft is None}
        loader = AssignmentLoader(course, bundle.document, unread)
        for index, data in enumerate(bundle.outline.assignments):
            loader.load(data, ("assignments", index))
        problems += loader.problems
        changes += loader.changes
    withdrawn = [slug for slug, card in before.items() if card.offered and not after[slug].offered]
    for exercise in course.exercises.filter(slug__in=withdrawn).exclude(assigned=None):
        problems.append(f"{OUTLINE}: retired: {exercise} is in an assignment, and retiring it would change grades.")
    if problems:
        raise CourseFolderError(*problems)
    transaction.set_rollback(dry_run)
    return changes


def _read_outline(path: Path, problems: list[grader.Problem]) -> tuple[Document | None, Outline | None]:
    files, unread = read_files(path.parent, [path], _OUTLINE_LIMITS)
    try:
        if OUTLINE not in files:
            raise grader.ExerciseError(unread)
        document = Document(OUTLINE, files[OUTLINE])
    except grader.ExerciseError as error:
        problems += error.problems
        return None, None
    problems += document.repeats
    outline = document.validate(Outline, document.data, (), problems)
    if outline and outline.time_zone not in available_timezones():
        problems.append(document.problem(("time_zone",), "Expected a name such as Europe/Berlin."))
    return document, outline


def _load_exercise(exercise: Exercise, entry: Entry, retired: bool, author: User | None) -> None:
    """A draft that it replaces stays among the exercise's saves."""
    offered = exercise.current_id
    if entry.content:
        publishing.publish(exercise, entry.content, author)
    if retired:
        exercise.current = None
    if entry.draft is not None and entry.draft != drafting.draft_of(exercise).files:
        drafting.add(exercise, entry.draft, author)
        exercise.edited = True
    exercise.edited |= exercise.current_id != offered
    exercise.moved |= exercise.unit != entry.unit
    exercise.unit = entry.unit
    exercise.save()


def _change(old: catalogue.Card | None, new: catalogue.Card) -> str | None:
    if old is None:
        return f"Add {new.slug} to {new.unit}{'' if new.offered else ', retired' if new.version else ', as a draft'}."
    steps = {
        f"publish version {new.version}": new.version != old.version,
        "replace its draft": (old.changed or new.changed) and new.files != old.files,
        "bring it back": new.offered and not old.offered and new.version == old.version,
        "retire it": old.offered and not new.offered,
        f"move it to {new.unit}": new.unit != old.unit,
    }
    said = ", ".join(step for step, taken in steps.items() if taken)
    return f"Change {new.slug}: {said}." if said else None
