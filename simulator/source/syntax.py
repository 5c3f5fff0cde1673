"""Reading tree-sitter's trees, at a bounded cost.

Its lexer can go over the same text again and again, and finding a node's parent takes as long as the node is deep.
Both are counted, so that a text which is made to be slow pays for it or is refused, alike on every machine.
"""

from collections.abc import Iterator
from typing import NamedTuple

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

from simulator import limits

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


MOST_EFFORT = limits.FUEL // 4
_CHUNK = 512
#: In fuel: a chunk that the lexer reads, a hundred steps of the parser, and a node's level below the usual depth.
_PER_CHUNK, _PER_STEPS, _PER_LEVEL = 30_000, 120_000, 2_000
_USUAL_DEPTH = 40
_BYTES_PER_NODE = 150


class TooIntricate(Exception):
    pass


class Parsed(NamedTuple):
    root: Node
    #: In fuel. An ordinary text takes far less than it pays for its length.
    effort: int

    @property
    def size(self) -> int:
        """About how much memory the tree and its text take."""
        return self.root.descendant_count * _BYTES_PER_NODE + self.root.end_byte * 4


def parse(source: bytes, effort: int = 0) -> Parsed:
    """Raises `TooIntricate`. `effort` is what the caller expects to spend on the tree."""

    def read(offset: int, _: object) -> bytes:
        nonlocal effort
        effort += _PER_CHUNK
        return source[offset : offset + _CHUNK] if effort <= MOST_EFFORT else b""

    def gives_up(*_: object) -> bool:
        nonlocal effort
        effort += _PER_STEPS
        return effort > MOST_EFFORT

    try:
        tree = Parser(_LANGUAGE).parse(read, progress_callback=gives_up)
    except ValueError:
        raise TooIntricate from None
    pending = [(tree.root_node, -_USUAL_DEPTH)]
    while pending and effort <= MOST_EFFORT:
        node, depth = pending.pop()
        effort += max(0, depth) * _PER_LEVEL
        pending += [(child, depth + 1) for child in node.named_children if child.descendant_count // 2 + depth >= 0]
    if effort > MOST_EFFORT:
        raise TooIntricate
    # A tree that was read in chunks is slow to give a node's text. This one takes over its nodes.
    parser = Parser(_LANGUAGE)
    return Parsed((parser.parse(source) if tree.root_node.has_error else parser.parse(source, tree)).root_node, effort)


def surcharge(effort: int, length: int) -> int:
    """The part of an effort that the price of a text's length does not cover."""
    return max(0, effort - length * limits.PER_SOURCE_BYTE)


def function_around(root: Node, inner: Node) -> Node | None:
    """The innermost. Going down is quick, where going up is not."""
    found, node = None, root.child_with_descendant(inner)
    while node and node != inner:
        found = node if node.type in FUNCTIONS else found
        node = node.child_with_descendant(inner)
    return found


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
