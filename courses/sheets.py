"""A variant with a draft in it, laid out for templates. Of the hints, it holds only those that were asked for."""

from collections.abc import Mapping
from dataclasses import dataclass

import grader
from courses.drafts import Draft, Field, editable_files
from courses.models import Variant


@dataclass(frozen=True)
class Hints:
    owner: str  # a part's id, or "" for the exercise's own
    shown: tuple[str, ...]
    left: int


@dataclass(frozen=True)
class Editor:
    file: grader.ShownFile  # as it is handed out
    field: Field


@dataclass(frozen=True)
class PartSheet:
    part: grader.Part
    #: Of the exercise's score, from 0 to 1.
    share: float
    draft: Draft
    hints: Hints
    #: Read-only files that the page has not shown yet.
    new_files: list[grader.ShownFile]
    #: Whether it is run in another way than the sheet's program.
    runs_differently: bool

    @property
    def template(self) -> str:
        return f"courses/kinds/{self.part.kind}.html"

    @property
    def text(self) -> Field:
        return self.draft.text(self.part)

    @property
    def editors(self) -> list[Editor]:
        return [Editor(file, self.draft.file(self.part, file)) for file in editable_files(self.part)]


@dataclass(frozen=True)
class Sheet:
    prompt: str
    #: The first part's, which stands beside them all.
    program: grader.StudentView | None
    files: list[grader.ShownFile]
    parts: list[PartSheet]
    hints: Hints

    @property
    def starters(self) -> set[str]:
        """The names of the files that one part lets the student edit, which another part may list."""
        return {file.name for each in self.parts for file in editable_files(each.part)}


def sheet_of(variant: Variant, draft: Draft) -> Sheet:
    return sheet_of_instance(variant.instance, draft, variant.hints_shown)


def sheet_of_instance(instance: grader.Instance, draft: Draft, hints_shown: Mapping[str, int]) -> Sheet:
    program = next(filter(None, (part.program for part in instance.parts)), None)
    files = _read_only(program)
    seen, parts = set(files), []
    for part in instance.parts:
        new_files = [file for file in _read_only(part.program) if file not in seen]
        seen.update(new_files)
        runs_differently = _setting(part.program) not in (None, _setting(program))
        share, hints = (
            part.weight / sum(each.weight for each in instance.parts),
            _hints(hints_shown, part.id, part.hints),
        )
        parts.append(PartSheet(part, share, draft, hints, new_files, runs_differently))
    return Sheet(instance.prompt, program, files, parts, _hints(hints_shown, "", instance.hints))


def _hints(hints_shown: Mapping[str, int], owner: str, hints: tuple[str, ...]) -> Hints:
    shown = hints[: hints_shown.get(owner, 0)]
    return Hints(owner, shown, len(hints) - len(shown))


def _read_only(program: grader.StudentView | None) -> list[grader.ShownFile]:
    return [file for file in program.files if not file.editable] if program else []


def _setting(program: grader.StudentView | None) -> object:
    return program and (program.entry, program.env, program.cores)
