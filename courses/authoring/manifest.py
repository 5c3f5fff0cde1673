"""Reads and changes exercise.yaml as an author would: a field that is not changed keeps its layout and comments."""

from collections.abc import Mapping
from typing import Any

import yaml

import grader
from grader.document import Document
from grader.layout import MANIFEST, MANIFEST_KILOBYTES


def read_fields(text: str) -> dict[str, Any] | None:
    """Every scalar is text. None if the fields cannot be told apart."""
    if len(text) > MANIFEST_KILOBYTES * 1024:
        return None
    try:
        document = Document(MANIFEST, text)
    except grader.ExerciseError:
        return None
    return None if document.repeats else document.data


def with_fields(text: str, changes: Mapping[str, Any]) -> str:
    """`text` is one that `read_fields` can read. None removes a field, and a new one goes at the end."""
    if not changes:
        return text
    root: Any = yaml.compose(text, yaml.BaseLoader)
    lines, left = text.removesuffix("\n").split("\n"), dict(changes)
    for key, value in reversed(root.value):
        if key.value in left:
            lines[key.start_mark.line : _last_line(value) + 1] = _lines({key.value: left.pop(key.value)})
    spliced = "\n".join([*lines, *_lines(left), ""])
    wanted = {name: value for name, value in {**(read_fields(text) or {}), **changes}.items() if value is not None}
    # Lines cannot be swapped in every layout, such as a whole file in braces.
    return spliced if read_fields(spliced) == wanted else dump(wanted)


def dump(fields: Mapping[str, Any]) -> str:
    return yaml.dump(dict(fields), Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=10_000)


def _lines(fields: Mapping[str, Any]) -> list[str]:
    kept = {name: value for name, value in fields.items() if value is not None}
    return dump(kept).split("\n")[:-1] if kept else []


def _last_line(node: yaml.Node) -> int:
    """A block's own end lies beyond the comments that follow it, which belong to the next field."""
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        return _last_line(node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1])
    return int(node.end_mark.line - (node.end_mark.column == 0))


class _Dumper(yaml.SafeDumper):
    """For a reader to which every scalar is text, so `4` and `true` need no quotes."""

    yaml_implicit_resolvers = {}  # noqa: RUF012

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_str(self, data: str) -> yaml.ScalarNode:
        style = '"' if not data or not data.replace("\n", "").isprintable() else "|" if "\n" in data else None
        return self.represent_scalar("tag:yaml.org,2002:str", data, style)


_Dumper.add_representer(str, _Dumper.represent_str)
