"""Reads an exercise's files, with one set of parameters in place, into its parts."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Any

from grader.document import Document, FieldPath, Fields
from grader.errors import ExerciseError
from grader.fields import Heading, PartHeading, Parts, Setting, Variation
from grader.kinds import KINDS
from grader.material import Access, Material
from grader.parameters import fill
from grader.spec import Spec
from grader.text_files import subfolder
from simulator.program import Program, ProgramError

MANIFEST = "exercise.yaml"
MANIFEST_KILOBYTES = 32
SOLUTION = "solution"
ALTERNATIVES = "alternatives"
WRONG = "wrong"
#: The id of the part of an exercise that has no `parts`.
ONLY_PART = "main"

DEFAULT_ENTRIES = ("main.js", "main.mjs", "main.cjs")


@dataclass(frozen=True)
class Generated:
    """A program from the generator."""

    files: Mapping[str, str]
    entry: str
    env: Mapping[str, str]

    def __hash__(self) -> int:
        return hash(frozenset(self.files.items()))


@dataclass(frozen=True)
class AuthoredPart:
    heading: PartHeading
    spec: Spec[Any]
    material: Material
    subfolder: str  # what follows solution, alternatives or wrong in the names of its folders


@dataclass(frozen=True)
class Layout:
    heading: Heading
    parts: tuple[AuthoredPart, ...]
    files: Mapping[str, str]
    has_parts: bool


def fields_of(model: type[Fields], data: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in data.items() if name in model.model_fields}


def read_layout(
    manifest: Document, files: Mapping[str, str], values: Mapping[str, str], generated: Generated | None
) -> Layout:
    """Raises `ExerciseError`, with every problem that can be found."""
    files = {name: fill(text, values) for name, text in files.items()}
    data = fill(_without(Variation, manifest.data), values)
    reader = _Reader(manifest, files, generated)
    heading = manifest.validate(Heading, fields_of(Heading, data), (), reader.problems)
    rest = _without(Heading, data)
    parts = reader.parts(rest) if "parts" in rest else [reader.part(PartHeading(id=ONLY_PART), rest, (), Setting())]
    if heading is None or reader.problems:
        raise ExerciseError(dict.fromkeys(reader.problems))
    read = list(filter(None, parts))
    share = 1 / max(1, sum(part.spec.searches for part in read))
    shared = tuple(replace(part, material=replace(part.material, share=share)) for part in read)
    return Layout(heading, shared, MappingProxyType(files), "parts" in rest)


def _without(model: type[Fields], data: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in data.items() if name not in model.model_fields}


class _Reader:
    def __init__(self, manifest: Document, files: Mapping[str, str], generated: Generated | None) -> None:
        self._manifest, self._files, self._generated = manifest, files, generated
        self.problems = list(manifest.repeats)
        self._sources = {
            name: text
            for name, text in files.items()
            if "/" not in name and name != MANIFEST and not name.endswith(".md") and not name.startswith(".")
        }
        if generated and self._sources:
            self._report(("generated",), f"The program is generated, so remove {', '.join(self._sources)}.")

    def parts(self, data: dict[str, Any]) -> list[AuthoredPart | None]:
        if not (outline := self._manifest.validate(Parts, data, (), self.problems)):
            return []
        parts, ids = [], set()
        for index, fields in enumerate(outline.parts):
            at = ("parts", index)
            if heading := self._manifest.validate(PartHeading, fields_of(PartHeading, fields), at, self.problems):
                if heading.id in ids:
                    self._report((*at, "id"), "Another part has this id.")
                ids.add(heading.id)
                parts.append(self.part(heading, _without(PartHeading, fields), at, outline))
        return parts

    def part(self, heading: PartHeading, data: dict[str, Any], at: FieldPath, outer: Setting) -> AuthoredPart | None:
        if not (spec := self._spec(data, at)):
            return None
        own = {name: getattr(spec, name) for name in spec.model_fields_set & Setting.model_fields.keys()}
        setting = outer.model_copy(update=own | {"env": outer.env | spec.env, "files": outer.files | spec.files})
        for name in setting.files.keys() - self._sources.keys():
            self._report((*(at if name in spec.files else ()), "files", name), "The program has no such file.")
        try:
            program = self._program(setting, spec.needs_program)
        except ProgramError as error:
            self._report((*(at if spec.entry else ()), "entry"), str(error))
            return None

        names = program.files if self._generated else self._sources
        access = {name: setting.files.get(name, Access.EDITABLE) for name in names}
        if not spec.edits_files:
            access |= {name: Access.READ_ONLY for name in access if access[name] is Access.EDITABLE}
        folder = f"/{heading.id}" if at else ""
        material = Material(
            program,
            MappingProxyType(access),
            MappingProxyType(subfolder(self._files, SOLUTION + folder)),
            f"{SOLUTION}{folder}/",
            lambda path, message: self._manifest.problem((*at, *path), message),
        )
        self.problems += spec.problems(material)
        return AuthoredPart(heading, spec, material, folder)

    def _spec(self, data: dict[str, Any], at: FieldPath) -> Spec[Any] | None:
        kind = data.get("kind")
        if isinstance(kind, str) and kind in KINDS:
            return self._manifest.validate(KINDS[kind], data, at, self.problems)
        # Without a kind, only the fields that all kinds share can be judged.
        self._report((*at, "kind"), f"Expected one of: {', '.join(KINDS)}.")
        of_some_kind = {name for spec in KINDS.values() for name in _without(Setting, spec.model_fields)}
        common = {name: value for name, value in data.items() if name not in of_some_kind}
        self._manifest.validate(Setting, common, at, self.problems)
        return None

    def _program(self, setting: Setting, needed: bool) -> Program:
        if made := self._generated:
            return Program(made.files, made.entry, {**made.env, **setting.env}, setting.cores)
        entry = setting.entry or next((name for name in DEFAULT_ENTRIES if name in self._sources), DEFAULT_ENTRIES[0])
        program = Program(self._sources if needed else {entry: ""} | self._sources, entry)
        return replace(program, env=setting.env, cores=setting.cores)

    def _report(self, path: FieldPath, message: str) -> None:
        self.problems.append(self._manifest.problem(path, message))
