"""What changes between two states of an exercise's folder."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher

_CONTEXT = 3
#: Matching can take quadratic time, so a file with more pairs of lines than this is shown as replaced.
_MAX_PAIRS = 4_000_000


@dataclass(frozen=True)
class Line:
    change: str  # "added", "removed" or "kept"
    number: int  # in the old file if it is removed, otherwise in the new one
    text: str


@dataclass(frozen=True)
class FileChange:
    name: str
    change: str  # "added", "removed" or "changed"
    hunks: list[list[Line]]


def compare(old: Mapping[str, str], new: Mapping[str, str]) -> list[FileChange]:
    changes = []
    for name in sorted(old.keys() | new.keys(), key=_folder_order):
        if old.get(name) != new.get(name):
            change = "added" if name not in old else "removed" if name not in new else "changed"
            changes.append(FileChange(name, change, list(_hunks(old.get(name, ""), new.get(name, "")))))
    return changes


def in_order(files: Mapping[str, str]) -> list[tuple[str, str]]:
    return [(name, files[name]) for name in sorted(files, key=_folder_order)]


def _folder_order(name: str) -> tuple[bool, bool, bool, str]:
    """The fields, the texts, the program, and then the folders."""
    return name != "exercise.yaml", "/" in name, not name.endswith(".md"), name


def _hunks(before: str, after: str) -> Iterator[list[Line]]:
    old, new = before.splitlines(keepends=True), after.splitlines(keepends=True)
    if len(old) * len(new) > _MAX_PAIRS:
        yield _lines("removed", old, 0, len(old)) + _lines("added", new, 0, len(new))
        return
    for group in SequenceMatcher(None, old, new).get_grouped_opcodes(_CONTEXT):
        hunk: list[Line] = []
        for tag, old_start, old_end, new_start, new_end in group:
            hunk += [] if tag == "equal" else _lines("removed", old, old_start, old_end)
            hunk += _lines("kept" if tag == "equal" else "added", new, new_start, new_end)
        yield hunk


def _lines(change: str, lines: list[str], start: int, end: int) -> list[Line]:
    return [Line(change, index + 1, lines[index].removesuffix("\n")) for index in range(start, end)]
