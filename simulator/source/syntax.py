"""Reading tree-sitter's trees."""

from collections.abc import Iterator

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

FUNCTIONS = {
    "arrow_function",
    "function_declaration",
    "function_expression",
    "generator_function",
    "generator_function_declaration",
    "method_definition",
}

_LANGUAGE = Language(tree_sitter_javascript.language())

#: start, end, text: replace those bytes of the source with the text.
Edit = tuple[int, int, str]


def parse(source: bytes) -> Node:
    return Parser(_LANGUAGE).parse(source).root_node


def text(node: Node | None) -> str:
    return node.text.decode(errors="replace") if node and node.text else ""


def field(node: Node, name: str) -> Node | None:
    return node.child_by_field_name(name)


def parts(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"]


def walk(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        yield (node := pending.pop())
        pending += reversed(parts(node))


def bare(node: Node) -> Node:
    """An expression without the parentheses or the statement around it."""
    while node.type in ("parenthesized_expression", "expression_statement") and parts(node):
        node = parts(node)[0]
    return node


def end(node: Node) -> int:
    """Where a node's code ends: a statement without a semicolon takes in a comment that follows it."""
    while children := [
        child for child in node.children if child.type != "comment" and child.byte_range[0] < child.end_byte
    ]:
        node = children[-1]
    return node.end_byte


def insert(position: int, code: str) -> Edit:
    return position, position, code
