"""What an exercise's questions are about: its program, who may see each file, and the author's own answers."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from simulator.program import Program

SOLUTION = "solution"
ALTERNATIVES = "alternatives"
WRONG = "wrong"


class Access(StrEnum):
    EDITABLE = "editable"
    READ_ONLY = "read-only"
    HIDDEN = "hidden"


@dataclass(frozen=True)
class Material:
    program: Program  # as handed out, hidden files included
    access: Mapping[str, Access]  # for every file of the program
    solution: Mapping[str, str]

    def files(self, *access: Access) -> dict[str, str]:
        return {name: text for name, text in self.program.files.items() if self.access[name] in access}

    def with_files(self, files: Mapping[str, str]) -> Program:
        return replace(self.program, files={**self.program.files, **files})


def subfolder(files: Mapping[str, str], folder: str) -> dict[str, str]:
    return {name.removeprefix(f"{folder}/"): text for name, text in files.items() if name.startswith(f"{folder}/")}
