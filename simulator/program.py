"""What is simulated: a set of files, the one to start, and the machine they run on."""

import posixpath
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from types import MappingProxyType

from simulator.requests import Request
from simulator.results import ProgramError as ProgramError

#: The working directory of every simulated process; the program's files are in it.
ROOT = "/app"

MAX_FILES = 200
MAX_BYTES = 2 << 20
MAX_CORES = 256
MAX_POOL_SIZE = 1024
SCRIPT_SUFFIXES = (".js", ".mjs", ".cjs")
MAX_REQUESTS = 500

_SIBLING_SUFFIXES = {*SCRIPT_SUFFIXES, ".json", ".txt", ".csv", ".log"}
_SIBLING_DEPTH = 3


@dataclass(frozen=True)
class Program:
    files: Mapping[str, str]
    entry: str = "main.js"
    env: Mapping[str, str] = field(default_factory=dict)
    cores: int = 4
    #: Files that the program cannot change, move or shadow.
    read_only: frozenset[str] = frozenset()
    #: The same, and it cannot read them either. A hidden script can still be loaded.
    hidden: frozenset[str] = frozenset()
    #: A CommonJS file that every thread runs first, as with `node --require`.
    preload: str | None = None
    #: The pool's size, whatever UV_THREADPOOL_SIZE says.
    pool_size: int | None = None
    #: One allowance for all of a run's work, hashing and shared memory included, in place of the usual limits.
    fuel: int | None = None
    #: What simulated clients send to it.
    requests: Sequence[Request] = ()
    #: By file: a line of code that a script starts with. It is no part of the file, so nothing reads or quotes it.
    prologues: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        object.__setattr__(self, "files", MappingProxyType(dict(self.files)))
        object.__setattr__(self, "env", MappingProxyType({name: str(value) for name, value in self.env.items()}))
        object.__setattr__(self, "prologues", MappingProxyType(dict(self.prologues)))
        object.__setattr__(self, "requests", tuple(self.requests))
        if len(self.requests) > MAX_REQUESTS or sum(request.size for request in self.requests) > MAX_BYTES:
            raise ProgramError(f"There can be at most {MAX_REQUESTS} requests, of {MAX_BYTES >> 20} MB in all.")
        if len(self.files) > MAX_FILES:
            raise ProgramError(f"A program can have at most {MAX_FILES} files.")
        if sum(map(len, (*self.files.values(), *self.env, *self.env.values()))) > MAX_BYTES:
            raise ProgramError(f"A program can hold at most {MAX_BYTES >> 20} MB of text.")
        for name in self.files:
            if name != posixpath.normpath(name) or name.split("/")[0] in ("", ".", "..") or "\0" in name:
                raise ProgramError(f"{name!r} is not a file name inside the program's folder.")
            if any(str(folder) in self.files for folder in Path(name).parents):
                raise ProgramError(f"{name!r} is inside a folder that has the name of another file.")
        for name in (self.entry, *self.protected, self.preload or self.entry):
            if name not in self.files:
                raise ProgramError(f"The program has no file named {name!r}.")
        if self.pool_size is not None and not 1 <= self.pool_size <= MAX_POOL_SIZE:
            raise ProgramError(f"The pool's size must be from 1 to {MAX_POOL_SIZE}.")
        if not 1 <= self.cores <= MAX_CORES:
            raise ProgramError(f"The number of cores must be from 1 to {MAX_CORES}.")

    def __hash__(self) -> int:
        return hash((frozenset(self.files.items()), self.entry, frozenset(self.env.items()), self.cores, self.requests))

    def __reduce__(self) -> tuple[type["Program"], tuple[object, ...]]:
        values = (getattr(self, each.name) for each in fields(self))
        return Program, tuple(dict(value) if isinstance(value, Mapping) else value for value in values)

    @property
    def protected(self) -> frozenset[str]:
        return self.read_only | self.hidden

    @classmethod
    def from_path(cls, path: str | Path, env: Mapping[str, str] | None = None, cores: int = 4) -> "Program":
        """Load a file with the scripts and text files around it, nearest first, as far as the limits allow."""
        path = Path(path)
        try:
            if path.stat().st_size > MAX_BYTES:
                raise ProgramError(f"{path} is larger than {MAX_BYTES >> 20} MB.")
            files = {path.name: _read(path)}
        except OSError as error:
            raise ProgramError(f"Cannot read {path}: {error.strerror}.") from None
        room = MAX_BYTES - len(files[path.name]) - sum(len(f"{k}{v}") for k, v in (env or {}).items())
        for sibling in _siblings(path.parent, files[path.name]):
            if len(files) == MAX_FILES:
                break
            name = sibling.relative_to(path.parent).as_posix()
            try:
                if name not in files and sibling.stat().st_size <= room:
                    files[name] = _read(sibling)
                    room -= len(files[name])
            except OSError:
                continue
        return cls(files, path.name, env or {}, cores)


def _read(path: Path) -> str:
    return path.read_bytes().decode(errors="replace")


def _siblings(folder: Path, source: str) -> list[Path]:
    """Candidates level by level; in a crowded folder, those that the entry names come first."""
    found: list[Path] = []
    level = [folder]
    for _ in range(_SIBLING_DEPTH):
        entries = sorted(entry for parent in level[:MAX_FILES] for entry in parent.glob("[!.]*"))
        found += [entry for entry in entries if entry.suffix in _SIBLING_SUFFIXES or entry.name in source]
        level = [entry for entry in entries if entry.name != "node_modules" and entry.is_dir()]
    return sorted(filter(Path.is_file, found), key=lambda entry: entry.stem not in source)
