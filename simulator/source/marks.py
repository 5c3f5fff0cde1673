"""Mark `await`, `import()` and the code that can be fast-forwarded, with calls to guest/core/marks.js.

A mark is `/*«OLD*/NEW/*»*/` and has no newline, so lines keep their numbers and the guest can give
`Function.prototype.toString` the text as it was written.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from tree_sitter import Node

from simulator import limits
from simulator.sized_cache import SizedCache
from simulator.source import loops, recursion
from simulator.source.syntax import (
    FUNCTIONS,
    Edit,
    TooIntricate,
    end,
    field,
    function_around,
    insert,
    parse,
    parts,
    surcharge,
)

#: One mark. Its group is the text that the program had there.
MARK = re.compile(r"/\*«(import|)\*/(?:(?!/\*«).)*?/\*»\*/".encode())

# Finding the words first, and then their nodes, is far quicker than walking the tree.
_WORDS = re.compile(rb"\b(?:await|import|export|while|for|function)\b|=>")
_FUEL_PER_WORD = 150_000


@dataclass(frozen=True)
class Marked:
    source: str
    is_module: bool  # it has syntax that only an ES module can
    surcharge: int = 0  # in fuel


_cache: SizedCache[Marked] = SizedCache(8 << 20, lambda marked: 4 * len(marked.source) + 4096)


def mark(source: str, path: str) -> Marked:
    """Raises `TooIntricate`."""
    return _cache.get((source, path), partial(_mark, source, path))


def _mark(source: str, path: str) -> Marked:
    code = source.removeprefix("\ufeff").encode(errors="replace")
    if code.startswith(b"#!"):
        code = b"//" + code[2:]
    words = sum(1 for _ in _WORDS.finditer(code))
    if not (words or loops.mentions_clock(code)):
        return Marked(code.decode(), False)
    if words * len(path) > limits.SOURCE:  # each may get a mark that holds the path
        raise TooIntricate
    root, effort = parse(code, words * _FUEL_PER_WORD)
    clocks, assignments = loops.Clocks(code, root), recursion.Assignments(code)
    edits: list[Edit] = []
    is_module = False
    for word in _WORDS.finditer(code):
        token = root.descendant_for_byte_range(*word.span())
        if not token or token.type != word[0].decode() or not (node := token.parent):
            continue
        node = node.parent if node.type == "import" and node.parent else node
        is_module = is_module or _needs_module(root, token, node)
        if not node.has_error:
            place = json.dumps(f"at {path}:{node.start_point[0] + 1}:1")
            edits += _edits(token, node, place, path, clocks, assignments)
    edits += clocks.polls()
    return Marked(_apply(code, edits), is_module, surcharge(effort, len(source)))


def _needs_module(root: Node, token: Node, node: Node) -> bool:
    if token.type != "await":
        return node.type in ("import_statement", "export_statement", "meta_property")
    return function_around(root, token) is None


def _edits(
    token: Node, node: Node, place: str, path: str, clocks: loops.Clocks, assignments: recursion.Assignments
) -> Iterator[Edit]:
    if node.type == "await_expression":
        yield insert(parts(node)[0].start_byte, "$ll.wait(")
        yield insert(end(node), f",{place})")
    elif node.type == "for_in_statement" and token.type == "await" and (items := field(node, "right")):
        yield insert(items.start_byte, "$ll.each(")
        yield insert(end(items), f",{place})")
    elif node.type == "call_expression" and token.type == "import":
        yield token.start_byte, token.end_byte, f"$ll.importer({json.dumps(path)})"
    elif node.type in ("while_statement", "do_statement", "for_statement"):
        yield from loops.edits(node, place, clocks)
    elif node.type in FUNCTIONS:
        yield from recursion.edits(node, place, assignments)


def _apply(code: bytes, edits: list[Edit]) -> str:
    pieces: list[bytes] = []
    done = 0
    # An outer node is met first, so at one position its opening goes first, and its closing last.
    ordered = sorted(
        enumerate(edits), key=lambda item: (item[1][0], (-1 - item[0]) if item[1][2][0] in ",)};" else item[0])
    )
    for _, (start, stop, new) in ordered:
        pieces += code[done:start], "/*«".encode(), code[start:stop], f"*/{new}/*»*/".encode()
        done = stop
    return b"".join((*pieces, code[done:])).decode()
