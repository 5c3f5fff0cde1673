"""Fences a student's code in, so that the protected files around it do and print what their author meant."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from grader.material import Access, Material
from simulator.program import SCRIPT_SUFFIXES, Program
from simulator.trace import Event, Printed

GUARD = "looplab-guard.cjs"

_GUARD_SOURCE = Path(__file__).with_name("guard.cjs").read_text(encoding="utf-8")
_BUILTIN = re.compile(r"""(?:require\(|from |import\()\s*['"](?:node:)?([a-z_/]+)['"]""")
_STRICT = re.compile(r"""(?:\A\s*|^)['"]use strict['"]""", re.MULTILINE)
_OWN_CONSOLE = re.compile(r"\b(?:const|let|var|import|function)\s+(?:\{[^}]{0,200}\b|\* as )?console\b")
_PRINTS = re.compile(r"console\.|stdout")


@dataclass(frozen=True)
class Fences:
    """A driver's console, and a hidden script's, print through a function named `seal`, which no answer knows.

    The place of a call would not do: a bound function has no frame, so the driver would seem to have printed its line.
    """

    read_only: frozenset[str]
    hidden: frozenset[str]
    seal: str
    counts_copies: bool

    @classmethod
    def around(cls, material: Material, *, counts_copies: bool) -> "Fences":
        hidden = material.files(Access.HIDDEN)
        secret = hashlib.sha256(repr((sorted(hidden.items()), sorted(material.solution.items()))).encode())
        seal = f"print_{secret.hexdigest()[:16]}"
        return cls(frozenset(material.files(Access.READ_ONLY)), frozenset(hidden), seal, counts_copies)

    def apply(self, program: Program, inputs: frozenset[str]) -> Program:
        """`inputs` are further files to make read-only."""
        hidden = self.hidden.intersection(program.files)
        program = replace(program, read_only=self.read_only | inputs, hidden=hidden)
        scripts = sorted(name for name in program.protected if name.endswith(SCRIPT_SUFFIXES))
        if not (scripts or self.counts_copies):
            return program
        builtins = sorted({name for script in scripts for name in _BUILTIN.findall(program.files[script])})
        options = {
            "copies": self.counts_copies,
            "files": sorted(program.protected) * bool(scripts),
            "builtins": builtins,
            "seal": self.seal,
        }
        files = {**program.files, GUARD: f"{_GUARD_SOURCE}\nguard({json.dumps(options)});\n"}
        prologues = {name: self._prologue(files[name]) for name in scripts if name in hidden or name == program.entry}
        return replace(program, files=files, hidden=hidden | {GUARD}, preload=GUARD, prologues=prologues)

    def forges(self, printed: Event, expected: Event, program: Program) -> bool:
        """Did the answer print what, in the solution's run, a protected script did?"""
        authority = self._authority(expected, program.entry, program.files)
        # An answer can start the driver again, in a thread whose inputs it has chosen.
        in_driver = any(frame.file == program.entry for frame in printed.stack)
        if authority and in_driver and _is_on_main(expected) and not _is_on_main(printed):
            return True
        return self._authority(printed, program.entry, program.files) < authority

    def _authority(self, printed: Event, entry: str, sources: Mapping[str, str]) -> int:
        """2 if a sealed console printed it, 1 if a protected entry's statement did, else 0."""
        if (place := printed.place) is None or place.function == "eval":
            return 0
        if place.file == GUARD and place.function == self.seal:
            return 2
        if place.file != entry or entry not in self.read_only | self.hidden:
            return 0
        return bool(_PRINTS.search("".join(sources[entry].split("\n")[place.line - 1 : place.line])))

    def _prologue(self, source: str) -> str:
        if "console" not in source or _OWN_CONSOLE.search(source):
            return ""
        strict = "'use strict';" if _STRICT.search(source) else ""
        return f"{strict}const console = globalThis['looplab.console']('{self.seal}');"


def _is_on_main(event: Event) -> bool:
    """A worker's output is printed by its parent."""
    return not event.thread and not (isinstance(event, Printed) and event.origin is not None)
