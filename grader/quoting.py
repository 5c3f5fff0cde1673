"""Everything that feedback takes from a run passes through here: it is kept short, and names no hidden file."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from grader.fences import GUARD
from grader.material import Access, Material
from simulator.results import Run
from simulator.trace import Frame

_MAX_CHARACTERS = 300
_MAX_LINES = 100
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class Quoter:
    def __init__(self, material: Material) -> None:
        self._hidden = {GUARD, *material.files(Access.HIDDEN)}
        name = rf"(?<![\w.-])(?:{'|'.join(map(re.escape, self._hidden))})(?!\w)"
        self._frame = re.compile(rf"^ +at .*{name}")
        self._mention = re.compile(rf"(?:line \d+ of )?(?:/app/)?{name}(?::\d+)*")

    def text(self, text: str) -> str:
        shown = _UNPRINTABLE.sub("\ufffd", self._mention.sub("a hidden file", text[:_MAX_CHARACTERS]))
        return shown if len(text) <= _MAX_CHARACTERS else f"{shown}\u2026"

    def line(self, text: str) -> str:
        return f"\u201c{self.text(text)}\u201d"

    def output(self, lines: Sequence[str]) -> tuple[str, ...]:
        return tuple(map(self.text, lines[:_MAX_LINES]))

    def errors(self, stderr: str) -> tuple[str, ...]:
        """Without the frames of stack traces that are in hidden files."""
        lines = stderr.splitlines()[:_MAX_LINES]
        return self.output([line for line in lines if not self._frame.match(line[:_MAX_CHARACTERS])])

    def place(self, stack: Iterable[Frame]) -> str:
        """Such as " (main.js, line 3)", for the first of these calls that the student can see."""
        frame = next((frame for frame in stack if frame.file not in self._hidden), None)
        return f" ({self.text(frame.file)}, line {frame.line})" if frame else ""

    def ending(self, run: Run) -> str | None:
        """The limit or the uncaught error that ended the run, if one did."""
        cause = run.stopped or run.crash
        if cause is None:
            return None
        return self.text(str(replace(cause, place=None))) + self.place(filter(None, [cause.place]))
