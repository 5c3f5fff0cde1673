"""Loops that can be fast-forwarded: spins on the clock, counting loops, and loops that change nothing."""

import re
from collections.abc import Iterator
from functools import cached_property

from tree_sitter import Node

from simulator.source.syntax import FUNCTIONS, Edit, bare, end, field, insert, parts, text, walk

_CLOCK = r"\bDate\.now\(|\bperformance\.now\(|\bnew Date\b(?!\s*+\(\s*+[^\s)])|\bhrtime\b|\buptime\("
_COMPARISONS = {"<", "<=", ">", ">="}
_ASSIGNMENTS = {"assignment_expression", "augmented_assignment_expression", "update_expression", "variable_declarator"}
_ARITHMETIC = {"number", "identifier", "binary_expression", "parenthesized_expression"}
_READING = _ARITHMETIC | {"true", "false", "null", "undefined", "string", "string_fragment", "this", "arguments"}
_READING |= {"unary_expression", "member_expression", "property_identifier", "subscript_expression"}
_SUMS = _ARITHMETIC | _ASSIGNMENTS | {"lexical_declaration", "unary_expression"}
_MEMBERS = {"call_expression", "member_expression", "property_identifier", "arguments"}
_LARGEST = 2000  # bytes; nobody writes a longer spin, and looking inside every loop would take quadratic time
_LOOP = re.compile(r"\b(?:for|while)\s*\(")
_MOST_LOOPS, _MOST_CLOCKS = 8, 20  # likewise: inside one spin, and functions of a file that read the time


def mentions_clock(code: bytes) -> bool:
    return bool(re.search(_CLOCK.encode(), code))


class Clocks:
    """The places where a file reads the time, directly or through a small function of its own."""

    def __init__(self, code: bytes, root: Node) -> None:
        self._code, self._root = code, root
        #: 1 for each byte of the code that is inside a spin.
        self.spins = bytearray(len(code))

    @cached_property
    def pattern(self) -> str:
        names = set()
        for node in self._around(_CLOCK, FUNCTIONS):
            holder = node.parent if node.parent and node.parent.type == "variable_declarator" else node
            if len(text(node)) < 200 and (name := text(field(holder, "name"))):
                names.add(rf"\b{re.escape(name)}\(")
        return "|".join((_CLOCK, *sorted(names)[:_MOST_CLOCKS]))

    def polls(self) -> Iterator[Edit]:
        """Comparisons with the time that are not the test of a spin."""
        for node in self._around(self.pattern, {"binary_expression"}, _COMPARISONS):
            if not self.spins[node.start_byte] and (left := field(node, "left")):
                # A call, not a bracket, because a line that starts with a bracket continues the one before.
                yield insert(left.start_byte, "$ll.poll(")
                yield insert(end(left), ")")

    def _around(self, pattern: str, types: set[str], operators: set[str] | None = None) -> list[Node]:
        found: dict[int, Node] = {}
        for match in re.finditer(pattern.encode(), self._code):
            node = self._root.descendant_for_byte_range(match.start(), match.start() + 1)
            for _ in range(8):
                if not node or (node.type in types and (not operators or _operator(node) in operators)):
                    break
                node = None if node.type in FUNCTIONS else node.parent
            else:
                continue
            if node and not node.has_error:
                found[node.id] = node
        return list(found.values())


def edits(loop: Node, place: str, clocks: Clocks) -> Iterator[Edit]:
    if loop.parent and loop.parent.type == "labeled_statement":
        return
    # The engine notes the line of an expression statement but not of a loop, so give it one to blame a runaway on.
    opening, lap, closing = _shortcut(loop, place, clocks) or ("", None, "")
    yield insert(loop.start_byte, f"{{$ll;{opening}")
    yield from [lap] if lap else []
    yield insert(end(loop), f"{closing}}}")


def _shortcut(loop: Node, place: str, clocks: Clocks) -> tuple[str, Edit, str] | None:
    """What goes before the loop, in its test, and after it."""
    if loop.end_byte - loop.start_byte > _LARGEST or len(_LOOP.findall(text(loop))) > _MOST_LOOPS:
        return None
    slot, body = field(loop, "condition"), field(loop, "body")
    assert slot
    assert body
    test = None if slot.type == "empty_statement" else bare(slot)
    statements = [
        bare(s) for s in (parts(body) if body.type == "statement_block" else [body]) if s.type != "empty_statement"
    ]
    statements += [update] if (update := field(loop, "increment")) else []

    closing = ""
    if _spins(loop, test, clocks):
        clocks.spins[loop.start_byte : loop.end_byte] = b"\1" * (loop.end_byte - loop.start_byte)
        opening, lap, closing = f"const $l=$ll.spin({place});try{{", "$l.lap()", "}finally{$l.end()}"
    elif _never_ends(test, statements) or (not statements and test and all(map(_only_reads, walk(test)))):
        opening, lap = f"const $l=$ll.idle({place});", "$l()"
    elif test and (skip := _skip_counting(test, statements, place)):
        opening, lap = "let $l;", skip
    else:
        return None
    return opening, insert(test.start_byte, f"{lap},") if test else insert(slot.start_byte, lap), closing


def _operator(node: Node) -> str:
    return text(field(node, "operator"))


def _target(node: Node) -> str:
    return text(field(node, "left") or field(node, "argument") or field(node, "name"))


def _only_reads(node: Node) -> bool:
    if node.type == "call_expression":
        return text(field(node, "function")) in ("Atomics.load", "Atomics.compareExchange", "Atomics.exchange")
    return node.type in _READING and _operator(node) != "delete"


def _never_ends(test: Node | None, statements: list[Node]) -> bool:
    """`while (true)` around nothing but sums on plain variables."""
    nodes = (node for statement in statements for node in walk(statement))
    return _always(test) and all(
        node.type in _SUMS or (node.type in _MEMBERS and (node.type == "arguments" or _is_math(node))) for node in nodes
    )


def _is_math(node: Node) -> bool:
    return text(node.parent if node.type == "property_identifier" else node).startswith("Math.")


def _always(test: Node | None) -> bool:
    return not test or text(test) in ("true", "1")


def _spins(loop: Node, test: Node | None, clocks: Clocks) -> bool:
    """Is the passing of time the only way out of this loop?"""
    if not re.search(clocks.pattern, text(loop)):
        return False
    nodes = list(walk(loop))
    if any(node.type in ("await_expression", "yield_expression") for node in nodes):
        return False
    assigned = {
        _target(node): bool(re.search(clocks.pattern, text(node))) for node in nodes if node.type in _ASSIGNMENTS
    }
    exits = [test] if test and not _always(test) else []
    for node in nodes:
        if node.type in ("break_statement", "return_statement", "throw_statement"):
            guard = node.parent.parent if node.parent and node.parent.type == "statement_block" else node.parent
            if not (guard and guard.type == "if_statement" and (condition := field(guard, "condition"))):
                return False
            exits.append(condition)
    calls = any(node.type == "call_expression" and not re.search(clocks.pattern, text(node)) for node in nodes)

    timed = False
    while exits:
        node = bare(exits.pop())
        if node.type == "binary_expression" and _operator(node) in ("&&", "||"):
            exits += parts(node)
            continue
        names = {text(part) for part in walk(node) if part.type == "identifier"} & assigned.keys()
        if not all(assigned[name] for name in names):
            return False
        elif names or re.search(clocks.pattern, text(node)):
            timed = True
        elif calls or any(part.type in ("subscript_expression", "member_expression") for part in walk(node)):
            return False
    return timed


def _skip_counting(test: Node, statements: list[Node], place: str) -> str | None:
    """For `i < n` around nothing but `i++`, `x++`, `x += 2` and `x += i`: code that jumps to the last lap."""
    counter, limit = field(test, "left"), field(test, "right")
    if test.type != "binary_expression" or _operator(test) not in ("<", "<=") or not counter or not limit:
        return None
    name, terms = text(counter), dict[str, str]()
    for statement in statements:
        target, amount = _target(statement), field(statement, "right")
        if statement.type == "update_expression" and _operator(statement) == "++":
            term = "1,0"
        elif statement.type == "augmented_assignment_expression" and _operator(statement) == "+=" and amount:
            if text(amount) == name:
                term = f"{name}+{int(name in terms)},1"
            elif re.fullmatch("0|[1-9][0-9]{0,8}", text(amount)):
                term = f"{text(amount)},0"
            else:
                return None
        else:
            return None
        if target in terms or not target.isidentifier():
            return None
        terms[target] = term
    if terms.get(name) != "1,0" or "\n" in text(limit) or "/*" in text(limit):
        return None
    if any(node.type not in _ARITHMETIC or text(node) in terms for node in walk(limit)):
        return None
    del terms[name]
    totals = "".join(f"{total}=$ll.sum({total},{term},$l)," for total, term in terms.items())
    return f"($l=$ll.laps({place},{text(limit)},{','.join((name, *terms))}))&&({totals}{name}+=$l)"
