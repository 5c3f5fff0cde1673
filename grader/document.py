"""Reads a YAML file, remembering the line of every field so that problems can name it."""

from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from grader.errors import ExerciseError, Problem
from grader.text_files import is_text

_MAX_DEPTH = 12

FieldPath = tuple[str | int, ...]


class Fields(BaseModel):
    """A group of fields in exercise.yaml."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


F = TypeVar("F", bound=Fields)


class _UnwantedError(Exception):
    """Valid YAML that we do not take. The message says what."""


class _Loader(yaml.BaseLoader):
    depth, last_line = 0, 1

    def get_event(self) -> yaml.Event:
        event: yaml.Event = super().get_event()  # type: ignore[no-untyped-call]
        self.last_line = event.start_mark.line + 1 if event.start_mark else 1
        self.depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if self.depth > _MAX_DEPTH:
            raise _UnwantedError(f"Fields can be nested at most {_MAX_DEPTH} deep.")
        if isinstance(event, yaml.ScalarEvent) and not is_text(event.value):
            raise _UnwantedError("An escape here stands for a character that is not text. Remove it.")
        if isinstance(event, yaml.AliasEvent):
            raise _UnwantedError("YAML aliases are not allowed. Write the value out, or quote it.")
        return event


class Document:
    """Every scalar is read as text and typed by the model, so `title: No` and `VERSION: 1.10` mean what they say."""

    def __init__(self, name: str, text: str) -> None:
        """Raises `ExerciseError` unless the text is a mapping."""
        self._name = name
        self._lines: dict[FieldPath, int] = {}
        self.repeats: list[Problem] = []
        root = self._compose(text)
        if not isinstance(root, yaml.MappingNode):
            raise self._refusal("Expected fields of the form `name: value`, one on each line.", 1)
        self.data: dict[str, Any] = self._read(root, ())

    def problem(self, path: FieldPath, message: str) -> Problem:
        """A problem at the field's line or, for a missing field, at the line of what should hold it."""
        known = (path[:length] for length in range(len(path), 0, -1) if path[:length] in self._lines)
        field = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
        return Problem(self._name, message, field.removeprefix("."), self._lines.get(next(known, ()), 1))

    def validate(self, model: type[F], data: object, at: FieldPath, problems: list[Problem]) -> F | None:
        """The data found at a path, as a model. If it does not fit, `problems` is told why."""
        try:
            return model.model_validate(data)
        except ValidationError as error:
            # pydantic also calls a list too short when its items are there, but faulty.
            errors = [e for e in error.errors() if e["type"] != "too_short" or len(e["input"]) < e["ctx"]["min_length"]]
            problems += [self.problem(self._written((*at, *e["loc"])), _wording(e)) for e in errors]
            return None

    def _written(self, path: FieldPath) -> FieldPath:
        """Without the steps that name the members of a union, which are not in the file."""
        return tuple(step for step in path if not str(step).startswith(("(", "[key]")))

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
                raise self._refusal("A field's name must be plain text.", key.start_mark.line + 1)
            field = (*path, key.value)
            repeated = field in self._lines
            self._lines[field] = key.start_mark.line + 1
            if repeated:
                self.repeats.append(self.problem(field, "This field is given twice."))
            elif value.value != "" or value.style:  # a field with nothing after its colon counts as absent
                yield key.value, self._read(value, field)

    def _compose(self, text: str) -> yaml.Node | None:
        try:
            loader = _Loader(text)
            root: yaml.Node | None = loader.get_single_node()
        except _UnwantedError as error:
            raise self._refusal(str(error), loader.last_line) from None
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            message = f"Not valid YAML: {error.problem}. Indent with spaces, and quote text that has a colon in it."
            raise self._refusal(message, line) from None
        except yaml.reader.ReaderError as error:
            raise self._refusal("Remove the control character here.", text.count("\n", 0, error.position) + 1) from None
        except (ValueError, OverflowError):  # PyYAML hands its numbers to chr and int unchecked
            message = "An escape or a directive here has a number that is too large."
            raise self._refusal(message, loader.last_line) from None
        return root

    def _refusal(self, message: str, line: int) -> ExerciseError:
        return ExerciseError([Problem(self._name, message, line=line)])


def _field_names(model: type[Fields]) -> Iterator[str]:
    yield from (field.alias or name for name, field in model.model_fields.items())
    for subclass in model.__subclasses__():
        yield from _field_names(subclass)


def _wording(error: ErrorDetails) -> str:
    match error["type"]:
        case "missing":
            return "This field is required."
        case "extra_forbidden":
            name = str(error["loc"][-1])
            close = get_close_matches(name.lower(), set(_field_names(Fields)), n=1)
            if close == [name]:
                return "This field does not belong here."
            return f"Unknown field. Did you mean `{close[0]}`?" if close else "Unknown field."
        case "string_pattern_mismatch":
            return "Use letters, digits, hyphens and underscores, with no spaces."
        case "float_parsing":
            return "Expected a number."
        case "int_parsing":
            return "Expected a whole number."
        case "too_short":
            return f"Give at least {error['ctx']['min_length']}."
        case "tuple_type":
            return "Expected a list, with a hyphen before each item."
        case "model_type" | "dict_type":
            return "Expected fields of the form `name: value`."
        case "value_error":
            return str(error["ctx"]["error"])
    return f"{error['msg'].removesuffix('.')}."
