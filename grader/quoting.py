"""Everything that feedback takes from a run passes through here, so that hidden files stay hidden."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from grader.material import Access, Material
from simulator.results import Run
from simulator.trace import Frame

_MAX_CHARACTERS = 300
_MAX_LINES = 100
_TELLING_LENGTH = 12  # a shorter match with a hidden file is likely to be chance
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class Quoter:
    def __init__(self, material: Material, public: Iterable[str] = ()) -> None:
        """`public` is what the student may see besides the shown files."""
        self._hidden = material.files(Access.HIDDEN)
        self._public = [*material.files(Access.EDITABLE, Access.READ_ONLY).values(), *public]

    def text(self, text: str) -> str:
        """Shortened, printable, and withheld from the first stretch that only a hidden file holds."""
        shown = _UNPRINTABLE.sub("\ufffd", text[:_MAX_CHARACTERS])
        for start in range(len(shown) - _TELLING_LENGTH + 1):
            stretch = text[start : start + _TELLING_LENGTH]
            if any(stretch in each for each in self._hidden.values()) and all(stretch not in p for p in self._public):
                return f"{shown[:start]}[text from a hidden file]"
        return shown if len(text) <= _MAX_CHARACTERS else f"{shown}\u2026"

    def line(self, text: str) -> str:
        return f"\u201c{self.text(text)}\u201d"

    def output(self, lines: Sequence[str]) -> tuple[str, ...]:
        """Nothing if there are hidden files: a program could print them in a form that `text` does not know."""
        return () if self._hidden else tuple(map(self.text, lines[:_MAX_LINES]))

    def place(self, stack: Iterable[Frame]) -> str:
        """Such as " (main.js, line 3)", for the innermost call that the student can see."""
        frame = next((frame for frame in stack if frame.file not in self._hidden), None)
        return f" ({frame.file}, line {frame.line})" if frame else ""

    def ending(self, run: Run) -> str | None:
        """The limit or the uncaught error that ended the run, if one did."""
        cause = run.stopped or run.crash
        if cause is None:
            return None
        return self.text(str(replace(cause, place=None))) + self.place(filter(None, [cause.place]))
