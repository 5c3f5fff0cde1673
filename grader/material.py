"""What a part is about: its program, who may see each file, and the author's solution."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from grader.document import FieldPath
from grader.errors import Problem
from simulator.program import Program


class Access(StrEnum):
    EDITABLE = "editable"
    READ_ONLY = "read-only"
    HIDDEN = "hidden"


@dataclass(frozen=True)
class ShownFile:
    name: str
    text: str
    editable: bool


@dataclass(frozen=True)
class StudentView:
    """All that a student may see of a program."""

    files: tuple[ShownFile, ...]  # editable ones first, then the entry, then by name
    entry: str  # may name a hidden file
    env: Mapping[str, str]
    cores: int


@dataclass(frozen=True)
class Material:
    program: Program  # as handed out, hidden files included
    access: Mapping[str, Access]  # for every file of the program; empty if the exercise has no program
    solution: Mapping[str, str]
    solution_folder: str
    problem: Callable[[FieldPath, str], Problem]  # places a message at one of the part's fields
    share: float = 1.0  # of the work that one verdict may take

    def files(self, *access: Access) -> dict[str, str]:
        return {name: self.program.files[name] for name, each in self.access.items() if each in access}

    @property
    def view(self) -> StudentView | None:
        program = self.program
        shown = [
            ShownFile(name, text, self.access[name] is Access.EDITABLE)
            for name, text in self.files(Access.EDITABLE, Access.READ_ONLY).items()
        ]
        shown.sort(key=lambda file: (not file.editable, file.name != program.entry, file.name))
        return StudentView(tuple(shown), program.entry, program.env, program.cores) if self.access else None
