"""What a student hands in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError, with_config

from grader.errors import AnswerError
from grader.text_files import Limits, check_files, is_text

ANSWER_LIMITS = Limits("An answer", files=20, kilobytes=128)

_MAX_VALUES = 1000
_MAX_BLANK_CHARACTERS = 32 * 1024
_MAX_PARTS = 20


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True)
class PartAnswer:
    """The answer to one part. Each kind reads its own fields."""

    text: str = ""  # exactly as typed
    files: Mapping[str, str] = field(default_factory=dict)  # by name; a file left out keeps the starter's text
    blanks: Mapping[str, str | tuple[str, ...]] = field(default_factory=dict)  # by `Blank.id`

    def __post_init__(self) -> None:
        if problems := check_files({**self.files} | ({"answer": self.text} if self.text else {}), ANSWER_LIMITS):
            raise AnswerError(str(problems[0]))
        entries = [each for name in self.blanks for each in (name, *self._entries(name))]
        if len(entries) > _MAX_VALUES or sum(map(len, entries)) > _MAX_BLANK_CHARACTERS:
            raise AnswerError("This answer is too long.")
        if not all(map(is_text, entries)):
            raise AnswerError("This answer holds a character that is not text.")

    def __bool__(self) -> bool:
        return bool(self.text.strip() or self.files or any(map(self.values, self.blanks)))

    def values(self, blank: str) -> tuple[str, ...]:
        """What was put in a blank, without the space around it. Empty if nothing was."""
        return tuple(filter(None, map(str.strip, self._entries(blank))))

    def value(self, blank: str) -> str:
        return next(iter(self.values(blank)), "")

    def _entries(self, blank: str) -> tuple[str, ...]:
        given = self.blanks.get(blank, ())
        return (given,) if isinstance(given, str) else tuple(given)


@dataclass(frozen=True)
class Answer:
    """A part that is left out or empty scores 0. The JSON form is `{"part id": {"text", "files", "blanks"}}`."""

    parts: Mapping[str, PartAnswer]

    def __post_init__(self) -> None:
        if len(self.parts) > _MAX_PARTS:
            raise AnswerError(f"An answer can have at most {_MAX_PARTS} parts.")

    def part(self, part_id: str) -> PartAnswer:
        return self.parts.get(part_id, PartAnswer())

    def to_json(self) -> dict[str, Any]:
        """Empty fields are left out, so new ones change no stored answer."""
        parts = _JSON.dump_python(dict(self.parts), mode="json", warnings=False)
        return {part: {name: value for name, value in fields.items() if value} for part, fields in parts.items()}

    @staticmethod
    def from_json(data: object) -> "Answer":
        try:
            return Answer(_JSON.validate_python(data))
        except ValidationError as error:
            cause = error.errors()[0].get("ctx", {}).get("error")
            if isinstance(cause, AnswerError):
                raise cause from None
            raise AnswerError("An answer gives the `text`, `files` or `blanks` of each part, by its id.") from None


_JSON = TypeAdapter(dict[str, PartAnswer])
