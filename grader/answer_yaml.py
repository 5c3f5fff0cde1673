"""The answer to one part as a person writes it in YAML: blanks by id, beside `text` and `files`."""

from collections.abc import Iterator
from typing import Any

from grader.answer import PartAnswer
from grader.document import Document
from grader.errors import AnswerError, ExerciseError

YAML_SUFFIXES = (".yaml", ".yml", ".json")


def read_yaml(name: str, text: str) -> dict[str, Any]:
    try:
        document = Document(name, text)
    except ExerciseError as error:
        raise AnswerError(str(error)) from None
    if document.repeats:
        raise AnswerError(str(document.repeats[0]))
    return document.data


def answer_from_yaml(name: str, text: str) -> PartAnswer:
    return answer_from_data(read_yaml(name, text))


def answer_from_data(data: Any) -> PartAnswer:
    """Text alone stands for `text`. `A: {wave: 2}` is short for `A.wave: 2`."""
    if not isinstance(data, dict):
        return PartAnswer(text=_lines("text", data))
    blanks = {name: value for name, value in data.items() if name not in ("text", "files")}
    files = data.get("files", {})
    if not (isinstance(files, dict) and all(isinstance(text, str) for text in files.values())):
        raise AnswerError("files: give the text of each file under its name.")
    return PartAnswer(_lines("text", data.get("text", "")), files, dict(_flattened("", blanks)))


def _lines(name: str, value: Any) -> str:
    return value if isinstance(value, str) else "\n".join(_texts(name, value))


def _texts(name: str, value: Any) -> tuple[str, ...]:
    if not (isinstance(value, list) and all(isinstance(item, str) for item in value)):
        raise AnswerError(f"{name}: expected text or a list of texts. Quote text that has a colon or brackets in it.")
    return tuple(value)


def _flattened(prefix: str, data: dict[str, Any]) -> Iterator[tuple[str, str | tuple[str, ...]]]:
    for name, value in data.items():
        if isinstance(value, dict):
            yield from _flattened(f"{prefix}{name}.", value)
        else:
            yield prefix + name, value if isinstance(value, str) else _texts(prefix + name, value)
