"""all-outputs: the student says which outputs are possible, or how pairs of lines can be ordered."""

from dataclasses import dataclass
from typing import ClassVar

from grader.blanks import Blank, Question


@dataclass(frozen=True)
class Candidate:
    id: str  # "A", "B": one of the options of `OutputsQuestion.possible`
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Pair:
    first: str
    second: str
    order: Blank  # `first` is printed "always before" or "always after" `second`, or "either"


@dataclass(frozen=True)
class OutputsQuestion(Question):
    """It has either candidates to tick in `possible`, or pairs."""

    kind: ClassVar[str] = "all-outputs"

    candidates: tuple[Candidate, ...] = ()
    possible: Blank | None = None
    pairs: tuple[Pair, ...] = ()

    @property
    def blanks(self) -> tuple[Blank, ...]:
        return (self.possible,) if self.possible else tuple(pair.order for pair in self.pairs)
