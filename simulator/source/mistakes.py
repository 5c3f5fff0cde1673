"""V8's words for the syntax error at a spot. The tree of a broken file is unreliable, so these read its tokens."""

import re

from simulator.source.spots import Spot

_TOKEN = re.compile(
    rb"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`"""
    rb"|[\w$\x80-\xff]+|=>|\.\.\.|[=!]==?|[<>+*-]=|\+\+|--|&&|\|\||\?\?|\S",
    re.DOTALL,
)
_KEYWORDS = set(
    "break case catch class const continue debugger default delete do else export extends false finally for function"
    " if import in instanceof new null return super switch this throw true try typeof var void while with".split()
)
_CLOSERS = {")": "(", "]": "[", "}": "{"}


def unexpected(spot: Spot, _: str) -> dict[str, object]:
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
    if last == "await":
        return {"message": "await is only valid in async functions and the top level bodies of modules"}
    if "import" in (last, after):
        return {"message": "Cannot use import statement outside a module"}
    if opened and _opens_arguments(words, opened[-1]) and _ends_value(last):
        return {"message": "missing ) after argument list"}
    return {"message": _describe(after)} | ({} if after else {"line": spot.code.rstrip().count(b"\n") + 1})


def redeclared(spot: Spot, _: str) -> dict[str, object] | None:
    before, after = _tokens(spot)
    nearby = [token for token, _ in before[-1:]] + [after] + [token for token, _ in before[:-4:-1]]
    name = next((token for token in nearby if _is_name(token) and token != "let"), None)
    return {"message": f"Identifier '{name}' has already been declared"} if name else None


def _tokens(spot: Spot) -> tuple[list[tuple[str, int]], str]:
    """The tokens before the spot with their offsets, and the one at it, which is empty at the end."""
    before = []
    for found in _TOKEN.finditer(spot.code):
        token = found[0].decode(errors="replace")
        if token.startswith(("//", "/*")):
            continue
        if found.end() > spot.offset:
            return before, token
        before.append((token, found.start()))
    return before, ""


def _is_name(token: str) -> bool:
    return token.replace("$", "_").isidentifier() and token not in _KEYWORDS


def _ends_value(token: str) -> bool:
    return token in ("this", "null", "true", "false", *_CLOSERS) or _is_name(token) or token[:1] in "0123456789\"'`"


def _opens_arguments(words: list[str], index: int) -> bool:
    earlier, callee = ["", "", *words][index : index + 2]
    is_callee = _is_name(callee) or callee in (")", "]") or earlier == "."
    return words[index] == "(" and is_callee and earlier != "function"


def _describe(token: str) -> str:
    if not token:
        return "Unexpected end of input"
    if _is_name(token):
        return f"Unexpected identifier '{token}'"
    if token[0].isdigit():
        return "Unexpected number"
    if len(token) > 1 and token[0] in "\"'`":
        return "Unexpected template string" if token[0] == "`" else "Unexpected string"
    return (
        f"Unexpected token '{token}'" if token.isascii() and token not in "@#\\\"'" else "Invalid or unexpected token"
    )
