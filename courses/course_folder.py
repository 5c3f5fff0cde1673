"""Reads the exercises of a course's folder, `<unit>/<exercise>/`. Runs nothing."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

import grader
from courses.folders import numbered, unnumbered
from courses.slugs import slug_of
from grader.layout import MANIFEST
from grader.text_files import is_text

#: An exercise's unpublished files, by name. They may be unsound, so they are kept where `looplab verify` does not look.
DRAFT = ".draft.json"

_FILES = TypeAdapter(dict[str, str])


class CourseFolderError(ValueError):
    """The message lists every problem, one on each line."""

    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems


@dataclass(frozen=True)
class Entry:
    path: str  # for messages
    slug: str
    unit: str
    content: grader.Exercise | None  # None if it is only a draft, or cannot be read
    draft: dict[str, str] | None


def read_entries(root: Path) -> tuple[list[Entry], list[str]]:
    """The exercises in order, and every problem with them."""
    entries: dict[str, Entry] = {}
    problems: list[str] = []
    for folder in _exercise_folders(root):
        found: list[object] = []
        entry = _read_entry(root, folder, found)
        if entries.setdefault(entry.slug, entry) is not entry:
            found.append(f"another exercise is named {entry.slug}.")
        problems += [f"{entry.path}: {problem}" for problem in found]
    return list(entries.values()), problems


def _exercise_folders(root: Path) -> list[Path]:
    """Not those inside another: an answer in `wrong/` may well be named exercise.yaml."""
    folders = {*grader.find_exercises(root), *(draft.parent for draft in root.rglob(DRAFT))}
    outermost = (folder for folder in folders if folders.isdisjoint(folder.parents))
    return sorted(outermost, key=lambda folder: [numbered(name) for name in folder.relative_to(root).parts])


def _read_entry(root: Path, folder: Path, problems: list[object]) -> Entry:
    content = None
    if (folder / MANIFEST).exists():
        try:
            content = grader.Exercise.from_folder(folder)
        except grader.ExerciseError as error:
            problems += error.problems
    path = folder.relative_to(root)
    # Without a folder to be named after, an exercise is named after its title, and its unit after its topic.
    title, topic = (content.title.lower(), content.topic) if content else ("", "")
    slug = slug_of(unnumbered(path.name) or title, "exercise")
    unit = slug_of(unnumbered(path.parent.name) or topic, "exercises")
    return Entry(path.as_posix(), slug, unit, content, _read_draft(folder / DRAFT, problems))


def _read_draft(path: Path, problems: list[object]) -> dict[str, str] | None:
    if not path.is_file():
        return None
    try:
        files = _FILES.validate_json(path.read_text(encoding="utf-8-sig"))
        if all(map(is_text, [*files, *files.values()])):
            return files
    except (ValidationError, UnicodeDecodeError):
        pass
    problems.append(f"{DRAFT}: Expected a JSON object with the text of each file. Delete it to import without it.")
    return None
