"""Reads exercise.yaml, remembering the line of every field so that problems can name it."""

from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from grader.errors import ExerciseError, Problem

MANIFEST = "exercise.yaml"

_MAX_KILOBYTES = 32
_MAX_DEPTH = 12

FieldPath = tuple[str | int, ...]
M = TypeVar("M", bound=BaseModel)


class Manifest:
    """Every scalar is read as text and typed by the model, so `title: No` and `VERSION: 1.10` mean what they say."""

    def __init__(self, text: str) -> None:
        self._lines: dict[FieldPath, int] = {}
        self._repeats: list[Problem] = []
        root = _compose(text)
        if not isinstance(root, yaml.MappingNode):
            raise _refusal("Expected fields such as `kind: code`, one on each line.", 1)
        self.data: dict[str, Any] = self._read(root, ())

    def problem(self, path: FieldPath, message: str) -> Problem:
        """A problem at the field's line or, for a missing field, at the line of what should hold it."""
        known = (path[:length] for length in range(len(path), 0, -1) if path[:length] in self._lines)
        field = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
        return Problem(MANIFEST, message, field.removeprefix("."), self._lines.get(next(known, ()), 1))

    def validate(self, model: type[M]) -> tuple[M | None, list[Problem]]:
        try:
            return model.model_validate(self.data), list(self._repeats)
        except ValidationError as error:
            return None, [*self._repeats, *(self.problem(e["loc"], _wording(e, model)) for e in error.errors())]

    def _read(self, node: yaml.Node, path: FieldPath) -> Any:
        if isinstance(node, yaml.ScalarNode):
            return node.value
        if isinstance(node, yaml.SequenceNode):
            self._lines |= {(*path, index): item.start_mark.line + 1 for index, item in enumerate(node.value)}
            return [self._read(item, (*path, index)) for index, item in enumerate(node.value)]
        return dict(self._fields(node, path))

    def _fields(self, node: yaml.Node, path: FieldPath) -> Iterator[tuple[str, Any]]:
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise _refusal("A field's name must be plain text.", key.start_mark.line + 1)
            field = (*path, key.value)
            repeated = field in self._lines
            self._lines[field] = key.start_mark.line + 1
            if repeated:
                self._repeats.append(self.problem(field, "This field is given twice."))
            elif value.value != "" or value.style:  # a field with nothing after its colon counts as absent
                yield key.value, self._read(value, field)


def _compose(text: str) -> yaml.Node | None:
    if len(text) > _MAX_KILOBYTES * 1024:
        raise _refusal(f"This file can hold at most {_MAX_KILOBYTES} KB.", None)
    try:
        depth = 0
        for event in yaml.parse(text, yaml.BaseLoader):
            line = event.start_mark.line + 1 if event.start_mark else 1
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > _MAX_DEPTH:
                raise _refusal(f"Fields can be nested at most {_MAX_DEPTH} deep.", line)
            if isinstance(event, yaml.AliasEvent):
                raise _refusal("YAML aliases are not allowed. Write the value out, or quote it.", line)
        root: yaml.Node | None = yaml.compose(text, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        message = f"Not valid YAML: {error.problem}. Indent with spaces, and quote text that has a colon in it."
        raise _refusal(message, line) from None
    except yaml.reader.ReaderError as error:
        raise _refusal("Remove the control character here.", text.count("\n", 0, error.position) + 1) from None
    return root


def _refusal(message: str, line: int | None) -> ExerciseError:
    return ExerciseError([Problem(MANIFEST, message, line=line)])


def _wording(error: ErrorDetails, model: type[BaseModel]) -> str:
    match error["type"]:
        case "missing":
            return "This field is required."
        case "extra_forbidden":
            close = get_close_matches(str(error["loc"][-1]).lower(), model.model_fields, n=1)
            return f"Unknown field. Did you mean `{close[0]}`?" if close else "Unknown field."
        case "string_pattern_mismatch":
            return "Use letters, digits, hyphens and underscores, with no spaces."
        case "tuple_type":
            return "Expected a list, with a hyphen before each item."
        case "model_type" | "dict_type":
            return "Expected fields of the form `name: value`."
    return f"{error['msg']}."
