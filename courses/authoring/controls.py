"""The controls of the simple form. Each shows one value of exercise.yaml, and reads it back from what is posted.

A value is a text, a list or a mapping; None is a field that is absent.
"""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from django.utils.datastructures import MultiValueDict

Posted = MultiValueDict[str, str]

_YES = ("true", "yes", "on", "y", "t", "1")


class Unfit(ValueError):
    """The form cannot show this value without changing it."""


@dataclass(frozen=True)
class Bound:
    """A control with a value in it."""

    control: "Control"
    name: str
    values: list[str]  # what a browser posts for it
    children: list["Bound"] = field(default_factory=list)

    @property
    def value(self) -> str:
        return self.values[0] if self.values else ""

    @property
    def is_multiline(self) -> bool:
        return "\n" in self.value

    @property
    def options(self) -> list[tuple[str, str]]:
        """A value that is not on offer is shown too, so that saving keeps it."""
        return list((dict(self.control.options) | {v: self.control.options.get(v, v) for v in self.values}).items())

    @property
    def blank_rows(self) -> list["Bound"]:
        """One of each shape, for the browser to copy when a row is added."""
        assert isinstance(self.control, Rows)
        return [shape.bind(f"{self.name}.@", shape.blank) for shape in self.control.shapes]

    def posted(self) -> Iterator[tuple[str, list[str]]]:
        yield self.name, self.values
        for child in self.children:
            yield from child.posted()


@dataclass(frozen=True)
class Control:
    """A line of text."""

    key: str
    label: str
    hint: str = ""
    options: Mapping[str, str] = field(default_factory=dict)

    widget: ClassVar[str] = "text"

    def bind(self, name: str, value: Any) -> Bound:
        """Raises `Unfit`."""
        return Bound(self, name, [_expect(str, value)])

    def read(self, name: str, posted: Posted) -> Any:
        return posted_text(posted, name).strip() or None


class Paragraph(Control):
    widget = "paragraph"


class Choice(Control):
    """The option "" leaves the field out."""

    widget = "choice"


class Flag(Control):
    widget = "flag"

    def bind(self, name: str, value: Any) -> Bound:
        return Bound(self, name, ["true"] * (_expect(str, value).lower() in _YES))


class Ticks(Control):
    widget = "ticks"

    def bind(self, name: str, value: Any) -> Bound:
        return Bound(self, name, [_expect(str, each) for each in _expect(list, value)])

    def read(self, name: str, posted: Posted) -> Any:
        return sorted(posted.getlist(name), key=lambda each: [*self.options, each].index(each)) or None


class Lines(Control):
    """A list, with one item on each line."""

    widget = "paragraph"

    def bind(self, name: str, value: Any) -> Bound:
        items = [value] if isinstance(value, str) else _expect(list, value)
        return Bound(self, name, ["\n".join(" ".join(_expect(str, each).splitlines()) for each in items)])

    def read(self, name: str, posted: Posted) -> Any:
        return list(filter(None, map(str.strip, posted_text(posted, name).split("\n")))) or None


class Variables(Lines):
    """A mapping, as NAME=value on each line."""

    def bind(self, name: str, value: Any) -> Bound:
        return super().bind(name, [f"{key}={_expect(str, each)}" for key, each in _expect(dict, value).items()])

    def read(self, name: str, posted: Posted) -> Any:
        pairs = (line.partition("=") for line in super().read(name, posted) or ())
        return {key.strip(): value.strip() for key, _, value in pairs} or None


@dataclass(frozen=True)
class Group(Control):
    """A mapping. Its other fields travel through the page unseen, so they stay with it when rows are moved."""

    controls: tuple[Control, ...] = ()
    #: What a new one holds. In `Rows`, having `key` is what gives a row this shape.
    blank: Mapping[str, Any] = field(default_factory=dict)

    widget: ClassVar[str] = "group"

    def bind(self, name: str, value: Any) -> Bound:
        data, shown = _expect(dict, value), {each.key for each in self.controls}
        unseen = {key: each for key, each in data.items() if key not in shown}
        children = [each.bind(f"{name}.{each.key}", data.get(each.key)) for each in self.controls]
        return Bound(self, name, [self.key, json.dumps(unseen)], children)

    def read(self, name: str, posted: Posted) -> Any:
        values = {each.key: each.read(f"{name}.{each.key}", posted) for each in self.controls}
        kept = {key: value for key, value in values.items() if value is not None}
        try:
            return kept | _expect(dict, json.loads(posted_text(posted, name)))
        except (ValueError, RecursionError):
            return kept


@dataclass(frozen=True)
class Rows(Control):
    """A list of mappings. It posts the names of its rows, in their order."""

    shapes: tuple[Group, ...] = ()

    widget: ClassVar[str] = "rows"

    def bind(self, name: str, value: Any) -> Bound:
        rows = []
        for index, data in enumerate(_expect(list, value)):
            shape = next((each for each in self.shapes if each.key in ("", *_expect(dict, data))), _OTHER)
            rows.append(shape.bind(f"{name}.{index}", data))
        return Bound(self, name, [row.name for row in rows], rows)

    def read(self, name: str, posted: Posted) -> Any:
        shapes, rows = {shape.key: shape for shape in self.shapes}, []
        for row in posted.getlist(name):
            shape = shapes.get(next(iter(posted.getlist(row)), ""), _OTHER)
            data = shape.read(row, posted)
            rows.append(data | ({shape.key: shape.blank[shape.key]} if shape.key and shape.key not in data else {}))
        return rows or None


_OTHER = Group("", "Written in exercise.yaml")


def posted_text(posted: Posted, name: str) -> str:
    return plain(next(reversed(posted.getlist(name)), ""))


def plain(text: str) -> str:
    """As it would be read from a file. Forms send CRLF, and no database stores NUL."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\ufffd")


def _expect(kind: type, value: Any) -> Any:
    if value is not None and not isinstance(value, kind):
        raise Unfit
    return kind() if value is None else value
