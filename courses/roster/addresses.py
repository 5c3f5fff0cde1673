"""Reads addresses as people paste them: one on a line, in lists, or as `Name <address>` from a mail's header."""

import re
from collections.abc import Iterator

from courses.roster.entries import Entry, Problem, tidy

_TOKEN = re.compile(r'"[^"]*"|<[^<>]*>|[,;]|[^\s,;<>"]+|\S')
_BETWEEN = ",; "


def looks_like_addresses(text: str) -> bool:
    """As opposed to a table, where an address is one cell among others."""
    cells = [cell for line in text.splitlines() if "@" in line for cell in re.split(r"[,;\t|]", line) if cell.strip()]
    with_address = [cell for cell in cells if "@" in cell]
    return any("<" in cell for cell in with_address) or len(with_address) > len(cells) / 2


def read_addresses(text: str) -> Iterator[Entry | Problem]:
    for number, line in enumerate(text.split("\n"), 1):
        yield from _read_line(number, tidy(line))


def _read_line(number: int, line: str) -> Iterator[Entry | Problem]:
    start = 0
    for token in _TOKEN.finditer(line):
        address = token[0]
        is_bracketed = address.startswith("<")
        is_quoted_name = address.startswith('"') and re.match(r" ?<", line[token.end() : token.end() + 2])
        if is_quoted_name or not (is_bracketed or "@" in address):
            continue
        before = line[start : token.start()]
        # Outlook leaves the comma of "Last, First <address>" unquoted, so only a semicolon ends a name there.
        cut = max(before.rfind(mark) for mark in (";" if is_bracketed else ",;")) + 1
        yield from _stray(number, before[:cut])
        name, email = before[cut:].strip(_BETWEEN + '"'), address.strip('<>" ').lower().removeprefix("mailto:")
        yield Entry(number, name="" if name.lower() == email else name, email=email)
        start = token.end()
    yield from _stray(number, line[start:])


def _stray(number: int, text: str) -> Iterator[Problem]:
    if text := text.strip(_BETWEEN):
        yield Problem(number, f"“{text[:60]}” is not an email address.")
