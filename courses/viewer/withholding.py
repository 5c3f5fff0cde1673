"""Keeps hidden files out of a trace: their frames, their names, and text that only they hold."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import Any

from grader.material import Access, Material
from simulator import Program, Run
from simulator.program import ROOT
from simulator.results import StopReason

#: Fields that hold the simulator's own words. Any other string, in any event, may come from the program.
_VOCABULARY = {"type", "phase", "queue", "api", "step", "stream", "reason"}
_LONGEST_ENDING = 500
_LONGEST_LINE = 300
_TELLING_LENGTH = 12  # a shorter match with a hidden file is likely to be chance
_HIDDEN = "a hidden file"


class Screen:
    def __init__(self, program: Program, material: Material | None, public: Iterable[str]) -> None:
        self._secret = material.files(Access.HIDDEN) if material else {}
        self.hidden = program.hidden.union(self._secret)
        self._public = [*(text for name, text in program.files.items() if name not in self.hidden), *public]
        self._quote = cache(self._withhold)
        file = rf"(?:(?:file://)?{ROOT}/)?(?:{'|'.join(map(re.escape, self.hidden))})"
        self._frame = re.compile(rf"^ +at (?:.* \()?{file}:\d+:\d+.*\n?", re.MULTILINE)
        self._mention = re.compile(rf"(?:line \d+ of )?(?<![\w/.-]){file}(?!\w)(?::\d+)*")

    def event(self, row: dict[str, Any]) -> dict[str, Any]:
        if not self.hidden:
            return row
        texts: dict[str, Any] = {
            key: self.text(value) for key, value in row.items() if type(value) is str and key not in _VOCABULARY
        }
        if "headers" in row:
            texts["headers"] = []
        return row | texts | {"stack": [frame for frame in row["stack"] if frame["file"] not in self.hidden]}

    def text(self, text: str) -> str:
        if not self.hidden:
            return text
        return "\n".join(map(self._quote, self._mention.sub(_HIDDEN, self._frame.sub("", text)).split("\n")))

    def _withhold(self, line: str) -> str:
        """The line, up to the first stretch that only a hidden file holds."""
        for start in range(min(len(line), _LONGEST_LINE) - _TELLING_LENGTH + 1):
            stretch = line[start : start + _TELLING_LENGTH]
            if any(stretch in each for each in self._secret.values()) and all(stretch not in p for p in self._public):
                return f"{line[:start]}[text from a hidden file]"
        return line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}\u2026"

    def ending(self, run: Run) -> str | None:
        """The limit or the uncaught error that ended the run, if one did. The horizon is a normal ending."""
        if not (cause := run.stopped or run.crash) or (run.stopped and run.stopped.reason is StopReason.HORIZON):
            return None
        if cause.place and cause.place.file in self.hidden:
            cause = replace(cause, place=None)
        return self.text(str(replace(cause, message=cause.message[:_LONGEST_ENDING])))
