"""Functions such as fib, from numbers to a number, whose results and costs can be remembered."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from tree_sitter import Node

from simulator.source.syntax import Edit, end, field, insert, parts, text, walk

_PURE = {
    *("statement_block", "return_statement", "if_statement", "else_clause", "empty_statement"),
    *("lexical_declaration", "variable_declarator", "identifier", "number", "true", "false"),
    *("binary_expression", "unary_expression", "ternary_expression", "parenthesized_expression"),
    *("call_expression", "arguments"),
}
_LARGEST = 1000  # bytes


class Assignments:
    def __init__(self, code: bytes) -> None:
        self._code = code

    @cached_property
    def by_name(self) -> Counter[bytes]:
        return Counter(re.findall(rb"(?<![\w$.\x80-\xff])([\w$\x80-\xff]++)\s*+=(?![=>])", self._code))


def edits(function: Node, place: str, assignments: Assignments) -> Iterator[Edit]:
    body, holder = field(function, "body"), function.parent
    own_name = field(function, "name")
    if not own_name and holder and holder.type == "variable_declarator":
        own_name = field(holder, "name")
    if not body or not own_name or function.end_byte - function.start_byte > _LARGEST:
        return
    name = text(own_name)
    # With one call to itself it is no slower than a loop, and remembering would only deepen the stack.
    if text(body).count(name) < 2 or function.type.startswith("generator") or text(function).startswith("async"):
        return
    listed = field(function, "parameters")
    parameters = parts(listed) if listed else [parts(function)[0]]
    nodes = list(walk(body))
    calls = [text(field(node, "function")) for node in nodes if node.type == "call_expression"]
    arguments = [text(parameter) for parameter in parameters]
    declared = [node for node in nodes if node.type == "variable_declarator"]
    # A name declared in an inner block could stand for an outer variable elsewhere in the body.
    local = {text(field(node, "name")) for node in declared if node.parent and node.parent.parent == body}
    if (
        any(parameter.type != "identifier" for parameter in parameters)
        or any(node.type not in _PURE for node in nodes)
        or len(calls) < 2
        or set(calls) != {name}
        or name in (*arguments, *(text(field(node, "name")) for node in declared))
        or not {text(node) for node in nodes if node.type == "identifier"} <= {name, *arguments, *local}
        or assignments.by_name[name.encode()] > (own_name.parent != function)
    ):
        return
    recall = f"$ll.recall({place},{','.join((name, *arguments))})"
    if body.type == "statement_block":
        yield insert(body.start_byte + 1, f"if({recall})return $ll.recalled();")
    else:
        yield insert(body.start_byte, f"{recall}?$ll.recalled():(")
        yield insert(end(body), ")")
