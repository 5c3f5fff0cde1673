"""What can be wrong with an exercise or an answer. Every message is for the person who wrote it."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    file: str  # relative to the exercise's folder; empty for the folder as a whole
    message: str
    field: str = ""  # such as "checks[0].same"
    line: int | None = None

    def __str__(self) -> str:
        where = f"{self.file}:{self.line}" if self.line else self.file
        return ": ".join(filter(None, (where, self.field, self.message)))


class ExerciseError(ValueError):
    """The files do not make an exercise."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class AnswerError(ValueError):
    """The answer cannot be read, so it is neither right nor wrong and costs no attempt."""

    part: str = ""  # the id of the part at fault, if it is one part's


class VariantError(ValueError):
    """A stored variant cannot be read, or was made from an exercise with other parts or parameters."""
