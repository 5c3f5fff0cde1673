"""What a part asks, and the blanks in it that a student fills."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import ClassVar, TypeVar

from grader.answer import PartAnswer
from grader.errors import AnswerError
from grader.typed_lines import tidy

T = TypeVar("T", str, tuple[str, ...], tuple[str, str])

_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?:[,_ ]\d{3})+(?:\.\d+)?")
_NUMBER = re.compile(r"[+-]?(?:\d{1,30}\.?\d*|\.\d+)(?:e[+-]?\d{1,2})?")


class Entry(StrEnum):
    """How a blank is filled."""

    ONE = "one"  # with one of its options
    SEVERAL = "several"  # with any number of them
    NUMBER = "number"
    TEXT = "text"


@dataclass(frozen=True)
class Blank:
    id: str  # its key in `PartAnswer.blanks`
    label: str
    entry: Entry
    options: tuple[str, ...] = ()  # an answer gives the option itself, never its position
    unit: str = ""

    def chosen(self, answer: PartAnswer) -> tuple[str, ...]:
        """The options that the answer names, in its order. Raises `AnswerError` for anything else."""
        return tuple(map(self._option, answer.values(self.id)))

    def choice(self, answer: PartAnswer) -> str | None:
        return next(iter(self.chosen(answer)), None)

    def number(self, answer: PartAnswer) -> float | None:
        """None if it was left empty. Raises `AnswerError` if it is not a number."""
        if not (text := answer.value(self.id)):
            return None
        if (number := read_number(text.lower().removesuffix(self.unit.lower()))) is None:
            raise AnswerError(f"{self.label}: give a number, such as 12 or 0.5.")
        return number

    def check(self, answer: PartAnswer) -> None:
        if self.entry is not Entry.SEVERAL and len(answer.values(self.id)) > 1:
            raise AnswerError(f"{self.label}: give one answer.")
        if self.entry is Entry.NUMBER:
            self.number(answer)
        elif self.entry is not Entry.TEXT:
            self.chosen(answer)

    def _option(self, value: str) -> str:
        if value in self.options:
            return value
        alike = [option for option in self.options if _loosely(option) == _loosely(value)]
        if len(alike) != 1:
            raise AnswerError(f"{self.label}: choose from {', '.join(self.options)}.")
        return alike[0]


@dataclass(frozen=True)
class Question:
    """All that one part asks of one student. Nothing in it, not even an order, gives the answer away."""

    kind: ClassVar[str]

    @property
    def blanks(self) -> tuple[Blank, ...]:
        return ()


def shuffled(items: Iterable[T], chance: Random) -> tuple[T, ...]:
    """Sorted first, so that not even the seed tells their original order."""
    ordered = sorted(items)
    return tuple(chance.sample(ordered, len(ordered)))


def letter(index: int) -> str:
    """A, B, ... Z, AA, AB"""
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def read_number(text: str) -> float | None:
    """Reads 1,000 as a thousand and 1,5 as one and a half."""
    text = tidy(text).replace("\u2212", "-")
    text = re.sub("[,_ ]", "", text) if _GROUPED.fullmatch(text) else text.replace(",", ".")
    return float(text) if _NUMBER.fullmatch(text) else None


def _loosely(text: str) -> list[str]:
    return tidy(text).replace("`", "").casefold().split()
