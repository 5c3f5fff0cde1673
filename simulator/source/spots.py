"""From a position that the engine reports, in a marked source, to the program's own text and tree."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from tree_sitter import Node

from simulator.sized_cache import SizedCache
from simulator.source.marks import MARK
from simulator.source.syntax import Parsed, parse, surcharge

#: What is found at a spot, as the guest reads it.
Answer = dict[str, object]

_FUEL_PER_NODE = 10_000
_cache: SizedCache[tuple[Parsed, bytes, list[bytes]]] = SizedCache(
    4 << 20, lambda entry: entry[0].size + 2 * sum(len(line) + 20 for line in entry[2])
)


@dataclass(frozen=True)
class Spot:
    root: Node
    code: bytes
    offset: int
    surcharge: int  # in fuel, for a question about it

    def outwards(self) -> Iterator[Node]:
        """The token at the spot, then each node around it."""
        node = self.root.descendant_for_byte_range(self.offset, min(self.offset + 1, len(self.code)))
        while node:
            yield node
            node = node.parent


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def find_spot(marked: str, line: int, column: int) -> Spot:
    """The engine counts both from 1, and columns in bytes. A position after the last line is the end.

    Raises `TooIntricate`.
    """
    (root, effort), code, lines = _cache.get(marked, partial(_unmarked, marked))
    extra = surcharge(effort + root.descendant_count * _FUEL_PER_NODE, len(marked))
    if line > len(lines):
        return Spot(root, code, len(code), extra)
    position = max(0, column - 1)
    removed = sum(
        min(position, mark.end()) - mark.start() - (len(mark[1]) if mark.end() <= position else 0)
        for mark in MARK.finditer(lines[line - 1])
        if mark.start() < position
    )
    start = sum(len(earlier) + 1 for earlier in code.split(b"\n", line)[: line - 1])
    return Spot(root, code, min(start + position - removed, len(code)), extra)


def _unmarked(marked: str) -> tuple[Parsed, bytes, list[bytes]]:
    encoded = marked.encode(errors="replace")
    code = MARK.sub(rb"\1", encoded)
    return parse(code), code, encoded.split(b"\n")
