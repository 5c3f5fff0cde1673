"""What is in the answer form. Unlike a `grader.Answer` it may be anything, so a refused answer can be shown again.

A field is named `PART:text`, `PART:file:NAME` or `PART:blank:ID`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.http import QueryDict

import grader


@dataclass(frozen=True)
class Field:
    name: str
    values: Sequence[str]

    @property
    def value(self) -> str:
        return self.values[0] if self.values else ""

    @property
    def lines(self) -> list[str]:
        return [line for line in self.value.split("\n") if line.strip()]


@dataclass(frozen=True)
class Draft:
    fields: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @classmethod
    def from_form(cls, form: QueryDict) -> "Draft":
        return cls({name: [each.replace("\r\n", "\n") for each in values] for name, values in form.lists()})

    @classmethod
    def from_answer(cls, answer: grader.Answer) -> "Draft":
        fields: dict[str, Sequence[str]] = {}
        for part, given in answer.parts.items():
            fields[f"{part}:text"] = [given.text]
            fields |= {f"{part}:file:{name}": [text] for name, text in given.files.items()}
            fields |= {f"{part}:blank:{blank}": given.values(blank) for blank in given.blanks}
        return cls(fields)

    def text(self, part: grader.Part) -> Field:
        return self._field(f"{part.id}:text")

    def file(self, part: grader.Part, file: grader.ShownFile) -> Field:
        return self._field(f"{part.id}:file:{file.name}", file.text)

    def blank(self, part: grader.Part, blank: grader.Blank, *starter: str) -> Field:
        return self._field(f"{part.id}:blank:{blank.id}", *starter)

    def to_answer(self, instance: grader.Instance) -> grader.Answer:
        """Raises `grader.AnswerError`."""
        return grader.Answer({part.id: self.part_answer(part) for part in instance.parts})

    def part_answer(self, part: grader.Part) -> grader.PartAnswer:
        """Only what the part asks for is read. Raises `grader.AnswerError`."""
        files = {file.name: self.file(part, file) for file in editable_files(part)}
        blanks = {blank.id: self.blank(part, blank).values for blank in part.question.blanks}
        return grader.PartAnswer(
            text=self.text(part).value,
            files={name: file.value for name, file in files.items() if file.name in self.fields},
            blanks={blank: tuple(values) for blank, values in blanks.items() if any(values)},
        )

    def _field(self, name: str, *starter: str) -> Field:
        return Field(name, self.fields.get(name, starter))


def editable_files(part: grader.Part) -> list[grader.ShownFile]:
    return [file for file in part.program.files if file.editable] if part.program else []
