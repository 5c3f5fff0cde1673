"""What a student hands in."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError, with_config

from grader.errors import AnswerError
from grader.text_files import Limits, check_files

ANSWER_LIMITS = Limits("An answer", files=20, kilobytes=128)


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True)
class Answer:
    """Each kind reads its own field. The JSON form leaves unused fields out, so new ones change no stored answer."""

    text: str | None = None  # predict-output: the lines, exactly as typed
    files: Mapping[str, str] | None = None  # code: new text by file name; a file left out keeps the starter's

    def __post_init__(self) -> None:
        texts = dict(self.files or {}) | ({"answer": self.text} if self.text else {})
        if problems := check_files(texts, ANSWER_LIMITS):
            raise AnswerError(str(problems[0]))

    def to_json(self) -> dict[str, Any]:
        fields = {"text": self.text, "files": None if self.files is None else dict(self.files)}
        return {name: value for name, value in fields.items() if value is not None}

    @staticmethod
    def from_json(data: object) -> "Answer":
        try:
            return _JSON.validate_python(data)
        except ValidationError as error:
            cause = error.errors()[0].get("ctx", {}).get("error")
            if isinstance(cause, AnswerError):
                raise cause from None
            raise AnswerError('An answer is {"text": "..."} or {"files": {"main.js": "..."}}.') from None


_JSON = TypeAdapter(Answer)
