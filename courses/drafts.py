"""What is in the answer form. Unlike a `grader.Answer` it may be anything, so a refused answer can be shown again."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.http import QueryDict

import grader

_FILE_FIELD = "file:"


@dataclass(frozen=True)
class DraftFile:
    name: str
    text: str
    starter: str

    @property
    def field_name(self) -> str:
        return _FILE_FIELD + self.name


@dataclass(frozen=True)
class Draft:
    text: str | None = None
    files: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def from_form(cls, form: QueryDict) -> "Draft":
        fields = {name: str(text).replace("\r\n", "\n") for name, text in form.items()}  # forms send CRLF
        files = {name.removeprefix(_FILE_FIELD): text for name, text in fields.items() if name.startswith(_FILE_FIELD)}
        return cls(fields.get("text"), files)

    def to_answer(self) -> grader.Answer:
        """Raises `grader.AnswerError`."""
        return grader.Answer({"main": grader.PartAnswer(self.text or "", self.files)})

    def editable_files(self, view: grader.StudentView | None) -> list[DraftFile]:
        editable = (file for file in (view.files if view else ()) if file.editable)
        return [DraftFile(file.name, self.files.get(file.name, file.text), file.text) for file in editable]
