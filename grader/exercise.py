"""An exercise: a folder of texts, checked and immutable."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from types import MappingProxyType

from grader.errors import ExerciseError, Problem
from grader.kinds import KINDS
from grader.manifest import MANIFEST, Manifest
from grader.material import ALTERNATIVES, SOLUTION, WRONG, Access, Material, subfolder
from grader.spec import CommonFields, Spec
from grader.text_files import Limits, check_files, read_files
from simulator.program import Program, ProgramError

PROMPT = "prompt.md"

_LIMITS = Limits("An exercise", files=150, kilobytes=1024)
_DEFAULT_ENTRIES = ("main.js", "main.mjs", "main.cjs")


@dataclass(frozen=True)
class ShownFile:
    name: str
    text: str
    editable: bool


@dataclass(frozen=True)
class StudentView:
    """All that a student may see of the program."""

    files: tuple[ShownFile, ...]  # editable ones first, then the entry, then by name
    entry: str  # may name a hidden file
    env: Mapping[str, str]
    cores: int


@dataclass(frozen=True)
class Exercise:
    """Made by `from_folder` or `from_files`, which raise `ExerciseError`. Neither runs any code."""

    files: Mapping[str, str] = field(repr=False)  # the whole folder, solutions included: never for students
    spec: Spec = field(compare=False)
    material: Material = field(compare=False, repr=False)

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
        manifest = Manifest(files[MANIFEST])
        spec, problems = _read_spec(manifest)
        if spec is None:
            raise ExerciseError(problems)
        material, found = _read_material(files, spec, manifest)
        problems += found
        if material is None or problems:
            raise ExerciseError(problems)
        return cls(MappingProxyType(dict(files)), spec, material)

    @property
    def kind(self) -> str:
        return self.spec.kind

    @property
    def title(self) -> str:
        return self.spec.title

    @property
    def topic(self) -> str:
        return self.spec.topic

    @property
    def prompt(self) -> str:
        """Markdown, not sanitised."""
        return self.files.get(PROMPT, "")

    @property
    def student_view(self) -> StudentView:
        program, access = self.material.program, self.material.access
        shown = [
            ShownFile(name, text, access[name] is Access.EDITABLE)
            for name, text in self.material.files(Access.EDITABLE, Access.READ_ONLY).items()
        ]
        shown.sort(key=lambda file: (not file.editable, file.name != program.entry, file.name))
        return StudentView(tuple(shown), program.entry, program.env, program.cores)


def find_exercises(root: str | Path) -> list[Path]:
    """The exercise folders at or under `root`, in the order of their paths."""
    return sorted(manifest.parent for manifest in Path(root).rglob(MANIFEST))


def _own_paths(folder: Path) -> Iterator[Path]:
    for pattern in ("[!.]*", *(f"{name}/**/[!.]*" for name in (SOLUTION, ALTERNATIVES, WRONG))):
        yield from folder.glob(pattern)


def _read_spec(manifest: Manifest) -> tuple[Spec | None, list[Problem]]:
    kind = manifest.data.get("kind")
    if isinstance(kind, str) and kind in KINDS:
        return manifest.validate(KINDS[kind])
    # Without a kind, only the fields that all kinds share can be judged.
    of_some_kind = {name for spec in KINDS.values() for name in spec.model_fields} - set(CommonFields.model_fields)
    _, problems = manifest.validate(CommonFields)
    return None, [
        manifest.problem(("kind",), f"Expected one of: {', '.join(KINDS)}."),
        *(problem for problem in problems if problem.field not in {"kind", *of_some_kind}),
    ]


def _read_material(files: Mapping[str, str], spec: Spec, manifest: Manifest) -> tuple[Material | None, list[Problem]]:
    sources = {
        name: text
        for name, text in files.items()
        if "/" not in name and name != MANIFEST and not name.endswith(".md") and not name.startswith(".")
    }
    problems = [
        manifest.problem(("files", name), "The program has no such file.") for name in spec.files if name not in sources
    ]
    entry = spec.entry or next((name for name in _DEFAULT_ENTRIES if name in sources), _DEFAULT_ENTRIES[0])
    try:
        program = Program(sources, entry, spec.env, spec.cores)
    except ProgramError as error:
        return None, [*problems, manifest.problem(("entry",), str(error))]
    access = {name: spec.files.get(name, Access.EDITABLE) for name in sources}
    if not spec.edits_files:
        access |= {name: Access.READ_ONLY for name in access if access[name] is Access.EDITABLE}
    material = Material(program, MappingProxyType(access), MappingProxyType(subfolder(files, SOLUTION)))
    return material, [*problems, *spec.problems(material)]
