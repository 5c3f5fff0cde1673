"""Reads typed output, forgiving what carries no meaning."""

import re
import unicodedata
from collections.abc import Collection, Iterator

Lines = tuple[str, ...]

_LOOKALIKES = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u00a0\u202f", " ")
    | dict.fromkeys("\ufeff\u200b", "")
    | {"\u2026": "..."}
)
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_LINE_END = re.compile(r"\r\n?|\n")
_LIST_ITEM = re.compile(r"(?:(?P<number>\d{1,4})(?:[.):]\s+|[.)](?!\d))|[-*\u2022]\s+)(?P<text>.+)")
_QUOTED = re.compile(r"""(?P<quote>["'`])(?P<text>.*)(?P=quote),?""")


def tidy(line: str) -> str:
    """The form in which a typed line and a printed one are compared. A blank line becomes empty."""
    return unicodedata.normalize("NFC", _COLOUR.sub("", line)).translate(_LOOKALIKES).strip()


def literal(text: str) -> Lines:
    return tuple(filter(None, map(tidy, _LINE_END.split(text))))


def readings(text: str, known: Collection[str]) -> list[Lines]:
    """What the student may have meant, the literal reading first: `4: nextTick` can be real output.

    `known` holds lines that the program prints, which may look like decoration and not be.
    """
    lines = literal(text)
    unlisted = [lines, *_without(_LIST_ITEM, lines, known)]
    unquoted = [reading for each in unlisted for reading in _without(_QUOTED, each, known)]
    return list(dict.fromkeys(unlisted + unquoted))


def _without(decoration: re.Pattern[str], lines: Lines, known: Collection[str]) -> Iterator[Lines]:
    for kept in (known, ()):
        matches = [None if line in kept else decoration.fullmatch(line) for line in lines]
        numbers = [int(match["number"]) for match in matches if match and match.groupdict().get("number")]
        if numbers == sorted(numbers):  # numbers out of order say something, so they are not decoration
            bare = (match["text"].strip() if match else line for line, match in zip(lines, matches, strict=True))
            yield tuple(filter(None, bare))
