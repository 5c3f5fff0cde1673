"""Which expression threw. The answers go to guest/core/messages.js, which words the error.

The engine's position is that of the last name or operator that it passed on the way to the failing step. So a
call is found around the spot, but a pattern, which has no position of its own, after it.
"""

import re
from collections.abc import Iterator
from itertools import takewhile

from tree_sitter import Node

from simulator.source.spots import Answer, Spot, line_of
from simulator.source.syntax import FUNCTIONS, bare, field, function_around, parts, text, walk

_OPAQUE = "(intermediate value)"
_CALLS = ("call_expression", "new_expression")
_MOST_CALLS = 12
_MEMBERS = ("member_expression", "subscript_expression")
_WORDS = ("identifier", "this", "number", "null", "undefined", "true", "false", "regex")
_TARGET_FIELDS = {
    "assignment_expression": "left",
    "augmented_assignment_expression": "left",
    "update_expression": "argument",
    "unary_expression": "argument",
}


def quote(given: Node | None) -> str:
    """An expression as V8 prints it in a message."""
    node = bare(given) if given else None
    if node is None:
        return _OPAQUE
    if node.type in _WORDS:
        return text(node)
    if node.type == "string":
        return f'"{text(node)[1:-1]}"'
    if node.type == "array":
        return f"[{','.join(map(quote, parts(node)))}]"
    if node.type == "object":
        return f"{{{_OPAQUE * len(parts(node))}}}"
    if node.type == "call_expression":
        return f"{quote(field(node, 'function'))}(...)"
    if node.type == "binary_expression":
        return f"({quote(field(node, 'left'))} {text(field(node, 'operator'))} {quote(field(node, 'right'))})"
    if node.type not in _MEMBERS:
        return _OPAQUE
    owner, optional = quote(field(node, "object")), text(field(node, "optional_chain"))
    index = field(node, "index")
    if index and index.type != "string":
        return f"{owner}{optional}[{quote(index)}]"
    return f"{owner}{optional or '.'}{_key(node)}"


def calls(spot: Spot, _: str) -> list[Answer]:
    """The calls that may have failed, innermost first."""
    around = [node for node in _within_function(spot) if node.type in _CALLS][:_MOST_CALLS]
    found = [call for call in around if _is_last_name(spot, call)] or around
    answers: list[Answer] = []
    for call in found:
        callee = field(call, "function") or field(call, "constructor")
        name = _key(bare(callee)) if callee else ""
        given = field(call, "arguments")
        answers.append(
            {
                "text": quote(callee),
                "name": name,
                "defined": _defines_function(spot.code, name),
                "constructs": call.type == "new_expression",
                "arguments": [_literal(one) for one in parts(given)[:2]] + [_literal(None)] if given else [],
                "line": line_of((callee and field(callee, "property")) or call),
            }
        )
    return answers


def iterated(spot: Spot, function_line: str) -> Answer | None:
    """What was not iterable. Its `form` decides the wording: a name, a call, spread arguments or a bare value."""
    for node in _within_function(spot):
        loops = node.type == "for_in_statement" and text(field(node, "operator")) == "of"
        items = field(node, "right") if loops else parts(node)[0] if node.type == "spread_element" else None
        if items and items.start_byte <= spot.offset < items.end_byte:
            if not loops and node.parent and node.parent.type == "arguments":
                return {"text": quote(items), "form": "arguments"}
            awaits = any(child.type == "await" for child in node.children)
            callee = field(bare(items), "function")
            shown = quote(callee if callee and not awaits else items)
            return {"text": shown, "form": "call" if callee else "name", "awaits": awaits}
    pattern = _next_pattern(spot, "array_pattern", function_line)
    if not pattern:
        return None
    value = _value_for(pattern)
    if value and value.type == "call_expression":
        return {"text": quote(field(value, "function")), "form": "call", "line": line_of(pattern)}
    named = value and value.type in ("identifier", "await_expression")
    return {"text": quote(value), "form": "name" if named else "value", "line": line_of(pattern)}


def destructured(spot: Spot, function_line: str) -> Answer | None:
    """The object pattern that was given nothing. `text` is None if it is inside another pattern."""
    if any(text(field(node, "operator")) == "delete" for node in _within_function(spot)):
        return None
    pattern = _next_pattern(spot, "object_pattern", function_line)
    if not pattern or not pattern.parent:
        return None
    # The engine does not say which of the two a value was, and fails alike for an inner pattern.
    given = _value_for(pattern)
    quoted = quote(given)
    is_null = quoted == "null" or re.search(rb"\b%s\s*=\s*null\b" % re.escape(quoted.encode()), spot.code)
    source = quoted if given else ".for" if pattern.parent.type == "for_in_statement" else "undefined"
    inner = [node for node in walk(pattern) if node.type == "object_pattern" and _is_required(node)]
    first = next(iter(parts(inner[0] if inner else pattern)), None)
    key = first and first.type != "rest_pattern" and text(field(first, "key") or field(first, "left") or first)
    return {
        "key": key or None,
        "text": None if inner else "object null" if quoted == "null" else source,
        "value": "null" if is_null else "undefined",
        "line": line_of(pattern),
    }


def assigned(spot: Spot, key: str) -> Answer | None:
    """The nearest assignment or `delete`, of this key if one is given."""
    changes = [
        (node, bare(target))
        for node in walk(spot.root)
        if (target := field(node, _TARGET_FIELDS[node.type]) if node.type in _TARGET_FIELDS else None)
        and (node.type != "unary_expression" or text(field(node, "operator")) == "delete")
        and (_key(bare(target)) == key if key else bare(target).type in _MEMBERS)
    ]
    if not changes:
        return None
    node, target = min(changes, key=lambda pair: max(pair[0].start_byte - spot.offset, spot.offset - pair[0].end_byte))
    owner = enclosing_class(spot, "") if text(field(target, "object")) == "this" else None
    here = node.start_byte <= spot.offset < node.end_byte
    return {
        "key": _key(target),
        "owner": f"#<{owner['name'] if owner else 'Object'}>",
        "isVariable": target.type == "identifier",
        "isPlain": here and node.type == "assignment_expression" and spot.offset < target.end_byte,
    }


def enclosing_class(spot: Spot, _: str) -> Answer | None:
    found = next((node for node in spot.outwards() if node.type in ("class", "class_declaration")), None)
    return {"name": text(field(found, "name")) or "anonymous"} if found else None


def private_member(spot: Spot, _: str) -> Answer | None:
    statement = next(
        (node for node in _within_function(spot) if node.type.endswith(("statement", "declaration"))), None
    )
    names = [node for node in walk(statement) if node.type == "private_property_identifier"] if statement else []
    return {"name": text(names[0])} if names else None


def assertion(spot: Spot, _: str) -> str | None:
    """The first line of the call of `assert` or `assert.ok`."""
    around = [node for node in _within_function(spot) if node.type == "call_expression"]
    named = [call for call in around if re.search(r"\b(assert|ok|strict)$", text(field(call, "function")))]
    return next((text(call).split("\n")[0] for call in named or around[-1:]), None)


def _within_function(spot: Spot) -> Iterator[Node]:
    """Outwards from the spot. The first token of a function is still a place in the code around it."""
    return takewhile(lambda node: node.type not in FUNCTIONS or node.start_byte == spot.offset, spot.outwards())


def _is_last_name(spot: Spot, call: Node) -> bool:
    pending = [call]
    while pending:
        node = pending.pop()
        if node.type == "identifier" and node.start_byte > spot.offset:
            return False
        pending += [] if node.type in FUNCTIONS else parts(node)
    return True


def _key(node: Node) -> str:
    """The name that an expression ends in."""
    last = field(node, "property") or field(node, "index") or node
    return text(last)[1:-1] if last.type == "string" else text(last)


def _defines_function(code: bytes, name: str) -> bool:
    if not name.strip():
        return False
    word = rb"(?<![\w$])" + re.escape(name[:100].encode())
    value = rb"\s*[:=]\s*(?:async\b|function\b|class\b|(?:\([^()]{0,200}\)|[\w$]+)\s*=>)"
    return bool(re.search(rb"(?:function|class)[\s*]+%s\b|%s(?:%s|\([^()]{0,200}\)\s*\{)" % (word, word, value), code))


def _literal(node: Node | None) -> Answer:
    written = text(node) or "undefined"
    if re.fullmatch(r"-?[\d.]+", written):
        return {"type": "number", "text": written}
    if node and node.type == "string":
        return {"type": "string", "text": written[1:-1]}
    if node and node.type in ("object", "null"):
        return (
            {"type": "object", "text": "#<Object>"} if written != "null" else {"type": "object null", "text": written}
        )
    return {"type": "undefined" if written == "undefined" else "unknown", "text": "undefined"}


def _next_pattern(spot: Spot, kind: str, function_line: str) -> Node | None:
    """The pattern of the running function that the spot is in or, failing that, the first one after it."""
    patterns = [node for node in walk(spot.root) if node.type == kind]
    patterns = [node for node in patterns if _function_line(spot, node) in (None, function_line)]
    loop = next((node for node in _within_function(spot) if node.type in ("for_in_statement", "statement_block")), None)
    of_loop = [node for node in patterns if loop and node.parent == loop]
    return next(iter(of_loop or [node for node in patterns if node.end_byte > spot.offset]), None)


def _function_line(spot: Spot, inner: Node) -> str | None:
    node = function_around(spot.root, inner)
    return str(line_of(node)) if node else None


def _value_for(pattern: Node) -> Node | None:
    holder = pattern.parent
    if not holder or holder.type not in ("variable_declarator", "assignment_expression"):
        return None
    value = field(holder, "value") or field(holder, "right")
    return bare(value) if value else None


def _is_required(pattern: Node) -> bool:
    """Whether a pattern is that of a property, with no default."""
    return pattern.parent is not None and pattern.parent.type == "pair_pattern"
