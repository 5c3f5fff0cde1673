"""Reads the units of the built-in course. They ship with Looplab and hold nothing graded, so none is stored."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import yaml

from courses.course_folder import CourseFolderError, Entry, read_entries
from courses.folders import BUILT_IN_FOLDER, unnumbered
from courses.playground.catalogue import Example, examples
from grader.layout import MANIFEST

#: For each exercise of a unit's assignment, unless the instructor says otherwise.
READY_MADE_ATTEMPTS = 3
#: A fence that names an example.
_EXAMPLE = re.compile(r"^```example\n(.+)\n```$", re.MULTILINE)


@dataclass(frozen=True)
class Passage:
    text: str  # Markdown
    example: Example | None  # which follows it


@dataclass(frozen=True)
class Unit:
    folder: Path
    number: int
    title: str
    summary: str
    #: The ready-made assignment: points by exercise.
    assignment: Mapping[str, int]

    @property
    def slug(self) -> str:
        return self.folder.name

    @cached_property
    def exercises(self) -> frozenset[str]:
        return frozenset(unnumbered(path.parent.name) for path in self.folder.glob(f"*/{MANIFEST}"))

    @cached_property
    def lesson(self) -> list[Passage]:
        pieces = _EXAMPLE.split((self.folder / "lesson.md").read_text(encoding="utf-8"))
        shown = [*(examples()[name] for name in pieces[1::2]), None]
        return [Passage(*each) for each in zip(pieces[::2], shown, strict=True)]

    @property
    def examples(self) -> list[Example]:
        return [passage.example for passage in self.lesson if passage.example]


@cache
def units() -> dict[str, Unit]:
    """By slug, in order."""
    manifests = BUILT_IN_FOLDER.glob("*/unit.yaml")
    found = (Unit(path.parent, **yaml.safe_load(path.read_text(encoding="utf-8"))) for path in manifests)
    return {unit.slug: unit for unit in sorted(found, key=lambda unit: unit.number)}


def unit_of(slug: str, exercises: Iterable[str]) -> Unit | None:
    """The built-in unit that a course's unit stands for. An instructor's own may have the same name."""
    unit = units().get(slug)
    return unit if unit and not unit.exercises.isdisjoint(exercises) else None


def read_library(root: Path) -> list[Entry]:
    """Its exercises in the order of their units, whose folders have no numbers. Raises `CourseFolderError`."""
    entries, problems = read_entries(root)
    if problems:
        raise CourseFolderError(*problems)
    return sorted(entries, key=lambda entry: unit.number if (unit := units().get(entry.unit)) else 0)
