"""Finds the built-in course's folders."""

from pathlib import Path

CONTENT = Path(__file__).parents[1] / "courses" / "content"


def built_in(slug):
    (folder,) = CONTENT.glob(f"*/[0-9][0-9]-{slug}")
    return folder
