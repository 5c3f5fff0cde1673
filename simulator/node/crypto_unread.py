"""Tell from a program's text that it never looks at a result, so that the result need not be real.

Every doubt counts as looking. Names are matched over the whole file, so shadowing only adds doubt.
"""

import re
from collections import defaultdict
from enum import Flag, auto
from functools import lru_cache, partial

from tree_sitter import Node

from simulator import limits
from simulator.files import FileSystem
from simulator.isolate import Isolate
from simulator.node.pool_calls import Caller, Form
from simulator.ops import op
from simulator.program import ROOT
from simulator.recorder import place
from simulator.sized_cache import SizedCache
from simulator.source.marks import MARK
from simulator.source.syntax import FUNCTIONS, MOST_EFFORT, TooIntricate, field, parse, parts, text, walk

#: Longer texts are not worth the time.
_LONGEST = 30_000
_FUEL_PER_CHARACTER = 8_000
_DERIVATION = re.compile(r"(?:\w+\.)?(?:pbkdf2|scrypt|hkdf)(?:Sync)?")
_PROMISIFIED = re.compile(rf"(?:\w+\.)?promisify\({_DERIVATION.pattern}\)")
_INDIRECT = re.compile(r"\b(?:eval|Function|arguments)\b")
#: Ways for a promise's value to reach code without an `await` or a `.then(` in this file.
_ESCAPES = re.compile(r"""for\s+await|\byield\b|callbackify|['"`]then|\bexports?\b""")
_OWN_IMPORT = re.compile(r"""\b(?:require|import|from)[\s(]*['"][./]|\b(?:require|import)\s*\(\s*[^'"\s]""")


class Use(Flag):
    """Things to do with a result that need not count as looking at it."""

    NONE = 0
    SIZE = auto()
    DERIVING = auto()  # passing it to pbkdf2, scrypt or hkdf


class _Code:
    def __init__(self, source: str, harmless: Use) -> None:
        self.parsed = parse(source.encode(errors="replace"))
        self.root = self.parsed.root
        is_simple = self.parsed.effort < (len(source) + 100) * _FUEL_PER_CHARACTER
        self.is_plain = is_simple and not self.root.has_error and not _INDIRECT.search(source)
        self.nodes = list(walk(self.root))
        self._harmless = harmless
        self._mentions: dict[str, list[Node]] = defaultdict(list)
        for node in self.nodes:
            if node.type in ("identifier", "shorthand_property_identifier"):
                self._mentions[text(node)].append(node)

    def looks_at(self, *values: Node) -> bool:
        """Does the program make any but harmless use of these expressions or parameters?"""
        pending, followed = list(values), set()
        while pending:
            node = pending.pop()
            parent = node.parent
            assert parent
            if name := self._named_by(node, parent):
                if text(name) not in followed:
                    followed.add(text(name))
                    pending += [other for other in self._mentions[text(name)] if other != name]
            elif parent.type in ("parenthesized_expression", "await_expression"):
                pending.append(parent)
            elif parent.parent and re.fullmatch(
                r"""\.toString\(['"](hex|base64)['"]\)""", text(parent.parent).removeprefix(text(node))
            ):
                pending.append(parent.parent)
            elif not self._drops(parent):
                return True
        return False

    def function_looks(self, function: Node, first: int) -> bool:
        """At its parameters from that position on."""
        if function.type not in FUNCTIONS:
            return True
        listed = field(function, "parameters")
        parameters = parts(listed) if listed else parts(function)[:1]
        return any(parameter.type != "identifier" for parameter in parameters) or self.looks_at(*parameters[first:])

    @staticmethod
    def _named_by(node: Node, parent: Node) -> Node | None:
        """The variable that a value is first put in, or that a mention declares."""
        if parent.type == "formal_parameters" or field(parent, "parameter") == node:
            return node
        name = field(parent, "name") if parent.type == "variable_declarator" else None
        statement = parent.parent and parent.parent.parent
        is_exported = statement is not None and statement.type == "export_statement"
        return name if name and name.type == "identifier" and not is_exported else None

    def _drops(self, parent: Node) -> bool:
        if parent.type == "member_expression":
            return Use.SIZE in self._harmless and text(field(parent, "property")) in ("length", "byteLength")
        if parent.type == "arguments" and parent.parent and Use.DERIVING in self._harmless:
            return self._derives(text(field(parent.parent, "function")))
        return parent.type == "expression_statement"

    def _derives(self, callee: str) -> bool:
        """Is this one of Node's functions, and not the program's own wrapper with the same name?"""
        declared = [
            text(field(node.parent, "value"))
            for node in self._mentions.get(callee, ())
            if node.parent and field(node.parent, "name") == node and node.parent.type != "import_specifier"
        ]
        return all(map(_PROMISIFIED.fullmatch, declared)) if declared else bool(_DERIVATION.fullmatch(callee))


_codes: SizedCache[_Code] = SizedCache(4 << 20, lambda code: 2 * code.parsed.size)


def _code(source: str, harmless: Use) -> _Code:
    return _codes.get((source, harmless), partial(_Code, source, harmless))


@lru_cache(maxsize=256)
def _callback_looks(source: str, harmless: Use) -> bool:
    code = _code(f"({source})", harmless)
    return not code.is_plain or code.function_looks(parts(parts(parts(code.root)[0])[0])[0], first=1)


@lru_cache(maxsize=256)
def _line_looks(source: str, line: int, name: str, harmless: Use) -> bool:
    if not (code := _code(source, harmless)).is_plain:
        return True
    calls = []
    for node in code.nodes:
        if node.start_point[0] == line - 1 and node.type.endswith("identifier") and text(node) == name:
            callee = node.parent if node.type == "property_identifier" else node
            if not callee or not callee.parent or field(callee.parent, "function") != callee:
                return True
            calls.append(callee.parent)
    return not calls or code.looks_at(*calls)


@lru_cache(maxsize=64)
def _promises_look(source: str, harmless: Use) -> bool:
    """Promises pass values on out of sight, so the file must look at the value of no promise at all."""
    code = _code(source, harmless)
    if not code.is_plain or _ESCAPES.search(source) or _OWN_IMPORT.search(source):
        return True
    for node in code.nodes:
        if node.type.endswith(("identifier", "identifier_pattern")) and text(node) == "then":
            call = node.parent and node.parent.parent
            handlers = call and field(call, "arguments")
            if not handlers or not parts(handlers) or code.function_looks(parts(handlers)[0], first=0):
                return True
    return code.looks_at(*(node for node in code.nodes if node.type == "await_expression"))


class _Read:
    """The texts that a run has paid for reading."""

    def __init__(self, process: object) -> None:
        self.sources: set[str] = set()
        #: Those of hidden functions, by the names that the guest has for them.
        self.hidden: dict[str, str] = {}


@op("text.keep")
def keep_text(isolate: Isolate, marked: str) -> str:
    hidden = isolate.process.part(_Read).hidden
    isolate.process.meter.charge(len(marked) * limits.PER_SCANNED_BYTE)
    hidden[name := f"#{len(hidden)}"] = MARK.sub(rb"\1", marked.encode(errors="replace")).decode(errors="replace")
    return name


def is_unread(caller: Caller, callback: str, harmless: Use) -> bool:
    """Can the program make only harmless use of this call's result? `callback` is that function's source."""
    process, at = caller.isolate.process, place(caller.stack)
    if caller.form is Form.CALLBACK:
        source: str | None = process.part(_Read).hidden.get(callback, callback)
    elif at and (caller.form is Form.SYNC or at.file == process.program.entry):
        source = process.part(FileSystem).text(f"{ROOT}/{at.file}")
    else:
        return False
    if not source or len(source) > _LONGEST:
        return False
    if source not in (paid := process.part(_Read).sources):
        paid.add(source)
        process.meter.charge(len(source) * _FUEL_PER_CHARACTER)
    try:
        if caller.form is Form.CALLBACK:
            return not _callback_looks(source, harmless)
        if caller.form is Form.PROMISE:
            return not _promises_look(source, harmless)
        assert at
        return not _line_looks(source, at.line, caller.api.partition(".")[2], harmless)
    except TooIntricate:
        process.meter.charge(MOST_EFFORT)
        return False
