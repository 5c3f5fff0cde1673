"""What stops a file from loading. The answers go to guest/core/syntax_messages.js."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from simulator.source.spots import Answer, Spot, line_of
from simulator.source.syntax import field, parts, text, walk

_TOKEN = re.compile(
    rb"""//[^\n]*|/\*.*?(?:\*/|\Z)"""
    rb"""|(?<!\\)(?:"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'|`(?:\\.|[^`\\])*+`)"""
    rb"|[\w$\x80-\xff]+|=>|\.\.\.|[=!]==?|[<>+*-]=|\+\+|--|&&|\|\||\?\?|\S",
    re.DOTALL,
)
_KEYWORD = re.compile(
    "break|case|catch|class|const|continue|debugger|default|delete|do|else|export|extends|false|finally|for|function"
    "|if|import|in|instanceof|new|null|return|super|switch|this|throw|true|try|typeof|var|void|while|with"
)
_CLOSERS = {")": "(", "]": "[", "}": "{"}
_LEXICAL = ("lexical_declaration", "class_declaration", "import_statement")
_DECLARATIONS = (*_LEXICAL, "variable_declaration", "function_declaration", "generator_function_declaration")
_WRAPPER_NAMES = ("exports", "require", "module", "__filename", "__dirname")


def unexpected(spot: Spot, _: str) -> Answer:
    """V8's words for the token at the spot. The tree of a broken file is unreliable, so this reads its tokens."""
    before, after = _tokens(spot)
    opened: list[int] = []
    for index, (token, start) in enumerate(before):
        if token in _CLOSERS.values():
            opened.append(index)
        elif token in _CLOSERS and opened:
            opened.pop()
        elif token in _CLOSERS:  # it closed the function that a CommonJS file is wrapped in
            return {"message": f"Unexpected token '{token}'", "line": spot.code.count(b"\n", 0, start) + 1}
    words = [token for token, _ in before]
    last = words[-1] if words else ""
    if "import" in (last, after):
        return {"message": "Cannot use import statement outside a module"}
    if opened and _opens_arguments(words, opened[-1]) and _ends_value(last):
        return {"message": "missing ) after argument list"}
    if last == "await":
        return {"message": "await is only valid in async functions and the top level bodies of modules"}
    return {"message": _describe(after)} | ({} if after else {"line": spot.code.rstrip().count(b"\n") + 1})


def redeclared(spot: Spot, _: str) -> Answer | None:
    """The first name that is declared twice in one block. The engine reports it only after the declaration."""
    repeats = []
    for block in walk(spot.root):
        if block.type not in ("program", "statement_block"):
            continue
        parameters = field(block.parent, "parameters") if block.parent else None
        lexical = dict.fromkeys(map(text, _bound_names(parameters)) if parameters else _WRAPPER_NAMES, False)
        for statement in parts(block):
            declaration = field(statement, "declaration") or statement
            for name in _bound_names(declaration) if declaration.type in _DECLARATIONS else ():
                if text(name) in lexical and (lexical[text(name)] or declaration.type in _LEXICAL):
                    repeats.append(name)
                lexical[text(name)] = declaration.type in _LEXICAL
    first = min(repeats, key=lambda name: (text(name) in _WRAPPER_NAMES, name.start_byte), default=None)
    # In a file with other mistakes the tree may not show it; then it is most likely the token just read.
    first = first or spot.root.descendant_for_byte_range(*[len(spot.code[: spot.offset].rstrip()) - 1] * 2)
    if not first or not _is_name(text(first)):
        return None
    return {"message": f"Identifier '{text(first)}' has already been declared", "line": line_of(first)}


def imported(spot: Spot, wanted: str) -> Answer | None:
    """Where a name is imported from a module. `wanted` is the name, a space, and the module's path."""
    name, path = wanted.split(" ", 1)
    for statement in parts(spot.root):
        specifier = text(field(statement, "source"))[1:-1]
        if not specifier or not path.endswith(re.split("[/:]", specifier)[-1]):
            continue
        for node in walk(statement):
            is_default = node.type == "identifier" and node.parent and node.parent.type == "import_clause"
            if ("default" if is_default else text(field(node, "name"))) == name:
                return {"specifier": specifier, "clause": text(node.parent), "line": line_of(node)}
    return None


def mention(spot: Spot, name: str) -> Answer | None:
    found = next((node for node in walk(spot.root) if not node.children and text(node) == name), None)
    return {"line": line_of(found)} if found else None


def _bound_names(node: Node) -> Iterator[Node]:
    if node.type in ("identifier", "shorthand_property_identifier_pattern"):
        yield node
    else:
        inner = field(node, "alias") or field(node, "name") or field(node, "left") or field(node, "value")
        for child in [inner] if inner else parts(node):
            yield from _bound_names(child)


def _tokens(spot: Spot) -> tuple[list[tuple[str, int]], str]:
    """The tokens before the spot with their offsets, and the one at it, which is empty at the end."""
    before: list[tuple[str, int]] = []
    for found in _TOKEN.finditer(spot.code):
        token = found[0].decode(errors="replace")
        if token.startswith(("//", "/*")):
            continue
        if found.end() > spot.offset:
            return before, token
        before.append((token, found.start()))
    return before, ""


def _is_name(token: str) -> bool:
    return token.replace("$", "_").isidentifier() and not _KEYWORD.fullmatch(token)


def _ends_value(token: str) -> bool:
    return token in ("this", "null", "true", "false", *_CLOSERS) or _is_name(token) or token[:1] in "0123456789\"'`"


def _opens_arguments(words: list[str], index: int) -> bool:
    earlier, callee = ["", "", *words][index : index + 2]
    is_callee = _is_name(callee) or callee in (")", "]") or earlier == "."
    return words[index] == "(" and is_callee and earlier != "function"


def _describe(token: str) -> str:
    if not token:
        return "Unexpected end of input"
    if token == "await":
        return "Unexpected reserved word"
    if _is_name(token):
        return f"Unexpected identifier '{token}'"
    if token[0].isdigit():
        return "Unexpected number"
    if len(token) > 1 and token[0] in "\"'`":
        return "Unexpected template string" if token[0] == "`" else "Unexpected string"
    return (
        f"Unexpected token '{token}'" if token.isascii() and token not in "@#\\\"'" else "Invalid or unexpected token"
    )
