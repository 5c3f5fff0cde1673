"""An exercise as its author wrote it: a folder of texts, checked and immutable."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from types import MappingProxyType

from grader.document import Document
from grader.errors import ExerciseError, Problem
from grader.fields import Variation
from grader.layout import (
    ALTERNATIVES,
    MANIFEST,
    MANIFEST_KILOBYTES,
    SOLUTION,
    WRONG,
    Generated,
    Layout,
    fields_of,
    read_layout,
)
from grader.parameters import draw, has_even_rows
from grader.text_files import Limits, check_files, read_files

_LIMITS = Limits("An exercise", files=150, kilobytes=1024)
_STAND_IN = Generated({"main.js": ""}, "main.js", {})


@dataclass(frozen=True)
class Exercise:
    """Made by `from_folder` or `from_files`, which raise `ExerciseError`. Neither runs any code."""

    files: Mapping[str, str] = field(repr=False)  # the whole folder, solutions included: never for students
    variation: Variation = field(compare=False, repr=False)
    _manifest: Document = field(compare=False, repr=False)
    _sample: Layout = field(compare=False, repr=False)

    def __hash__(self) -> int:
        return hash(frozenset(self.files.items()))

    @classmethod
    def from_folder(cls, path: str | Path) -> "Exercise":
        folder = Path(path)
        if not (folder / MANIFEST).is_file():
            raise ExerciseError([Problem("", f"{folder} is not a folder with an {MANIFEST} in it.")])
        files, problems = read_files(folder, _own_paths(folder), _LIMITS)
        if problems:
            raise ExerciseError(problems)
        return cls.from_files(files)

    @classmethod
    def from_files(cls, files: Mapping[str, str]) -> "Exercise":
        if problems := check_files(files, _LIMITS):
            raise ExerciseError(problems)
        if MANIFEST not in files:
            raise ExerciseError([Problem(MANIFEST, "This file is missing.")])
        if len(files[MANIFEST]) > MANIFEST_KILOBYTES * 1024:
            raise ExerciseError([Problem(MANIFEST, f"This file can hold at most {MANIFEST_KILOBYTES} KB.")])
        manifest = Document(MANIFEST, files[MANIFEST])
        variation = _read_variation(manifest)
        sample = read_layout(manifest, files, draw(variation.parameters, 0), _STAND_IN if variation.generated else None)
        return cls(MappingProxyType(dict(files)), variation, manifest, sample)

    @property
    def kind(self) -> str:
        """The kind of its only part, or "parts"."""
        return "parts" if self._sample.has_parts else self._sample.parts[0].spec.kind

    @property
    def title(self) -> str:
        return self._sample.heading.title

    @property
    def topic(self) -> str:
        return self._sample.heading.topic

    @property
    def difficulty(self) -> int:
        return self.variation.difficulty

    @property
    def varies(self) -> bool:
        """Whether another seed can give another program, and not just another order of the options."""
        return bool(self.variation.parameters) or self.variation.generated

    def layout(self, values: Mapping[str, str], generated: Generated | None) -> Layout:
        """The parts, with these parameters in place. Raises `ExerciseError` if that makes them unsound."""
        return read_layout(self._manifest, self.files, values, generated) if self.varies else self._sample


def find_exercises(root: str | Path) -> list[Path]:
    """The exercise folders at or under `root`, in the order of their paths."""
    return sorted(manifest.parent for manifest in Path(root).rglob(MANIFEST))


def _own_paths(folder: Path) -> Iterator[Path]:
    for pattern in ("[!.]*", *(f"{name}/**/[!.]*" for name in (SOLUTION, ALTERNATIVES, WRONG))):
        yield from folder.glob(pattern)


def _read_variation(manifest: Document) -> Variation:
    problems: list[Problem] = []
    variation = manifest.validate(Variation, fields_of(Variation, manifest.data), (), problems)
    for name, parameter in variation.parameters.items() if variation else ():
        if not has_even_rows(parameter):
            problems.append(manifest.problem(("parameters", name), "Give every row the same columns."))
    if variation is None or problems:
        raise ExerciseError(problems)
    return variation
