"""Sets of named texts, which exercises and answers both are: their limits, and reading them from disk."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from grader.errors import Problem

_MAX_NAME = 200
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")  # no database stores these
_SAVE_AS_UTF8 = "This is not UTF-8 text. Save it as UTF-8."


@dataclass(frozen=True)
class Limits:
    subject: str
    files: int
    kilobytes: int

    def exceeded_by(self, sizes: list[int]) -> list[Problem]:
        if len(sizes) > self.files:
            return [Problem("", f"{self.subject} can have at most {self.files} files.")]
        if sum(sizes) > self.kilobytes * 1024:
            return [Problem("", f"{self.subject} can hold at most {self.kilobytes} KB of text.")]
        return []


def is_text(text: str) -> bool:
    return not _NOT_TEXT.search(text)


def check_files(files: Mapping[str, str], limits: Limits) -> list[Problem]:
    if problems := limits.exceeded_by([len(text) for text in files.values()]):
        return problems
    for name, text in files.items():
        if len(name) > _MAX_NAME or not name.isprintable() or "\\" in name or {"", ".", ".."} & set(name.split("/")):
            problems.append(Problem("", f"{name[:_MAX_NAME]!r} is not a file name inside the folder."))
        elif not is_text(text):
            problems.append(Problem(name, _SAVE_AS_UTF8))
    return problems


def read_files(root: Path, paths: Iterable[Path], limits: Limits) -> tuple[dict[str, str], list[Problem]]:
    """The texts of those `paths` that are files, named relative to `root`. Sizes are checked before reading."""
    files: dict[str, str] = {}
    try:
        found = sorted(islice(filter(Path.is_file, paths), limits.files + 1))
        if problems := limits.exceeded_by([path.stat().st_size for path in found]):
            return files, problems
        for path in found:
            name = path.relative_to(root).as_posix()
            try:
                files[name] = path.read_text(encoding="utf-8-sig")
            except UnicodeDecodeError:
                problems.append(Problem(name, _SAVE_AS_UTF8))
    except OSError as error:
        return files, [Problem("", f"Cannot read {error.filename}: {error.strerror}.")]
    return files, problems


def subfolder(files: Mapping[str, str], folder: str) -> dict[str, str]:
    return {name.removeprefix(f"{folder}/"): text for name, text in files.items() if name.startswith(f"{folder}/")}
