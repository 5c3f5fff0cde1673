"""Where the built-in course is, and how folders are numbered. No Django, so that `looplab verify` starts quickly."""

import re
from pathlib import Path

BUILT_IN_FOLDER = Path(__file__).parent / "content"

_NUMBER = re.compile(r"(\d{1,9})-(?=.)")


def numbered(name: str) -> tuple[float, str]:
    """The number only orders the folders, so renumbering keeps an exercise's address and history."""
    match = _NUMBER.match(name)
    return (int(match[1]), name[match.end() :]) if match else (float("inf"), name)


def unnumbered(name: str) -> str:
    return numbered(name)[1]
