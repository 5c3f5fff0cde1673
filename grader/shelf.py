"""Lets processes share what they have explored of authors' programs. Whoever calls the grader says where it is kept."""

import hashlib
import pickle
import sys
import time
import zlib
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import fields, replace
from functools import cache
from pathlib import Path
from typing import Protocol

import simulator
from simulator.program import Program
from simulator.results import Budget, Exploration, Run

#: A quicker search is not worth a row. This decides only what is kept, and never a verdict.
WORTH_SECONDS = 0.002
_MOST_BYTES = 1 << 20
_HERE = Path(__file__).parent

Distinguish = Callable[[Run], Hashable]


class Shelf(Protocol):
    """What it gives back is unpickled, so it must give back only what was put in it."""

    def get(self, key: str) -> bytes | None: ...
    def put(self, key: str, data: bytes) -> None: ...


_shelf: ContextVar[Shelf | None] = ContextVar("shelf", default=None)


@contextmanager
def using(shelf: Shelf) -> Iterator[None]:
    token = _shelf.set(shelf)
    try:
        yield
    finally:
        _shelf.reset(token)


def explore(program: Program, budget: Budget, distinguish: Distinguish | None) -> Exploration:
    if not (shelf := _shelf.get()):
        return simulator.explore(program, budget, distinguish=distinguish)
    if data := shelf.get(key := _key(program, budget, distinguish)):
        kept: Exploration = pickle.loads(zlib.decompress(data))
        return kept
    started = time.thread_time()
    found = simulator.explore(program, budget, distinguish=distinguish)
    if time.thread_time() - started >= WORTH_SECONDS and len(packed := _packed(found)) <= _MOST_BYTES:
        shelf.put(key, packed)
    return found


def _packed(found: Exploration) -> bytes:
    """A copy of a run leaves its trace behind, which is quicker to build again from the records than to unpickle."""
    outcomes = tuple(replace(outcome, run=replace(outcome.run)) for outcome in found.outcomes)
    return zlib.compress(pickle.dumps(replace(found, outcomes=outcomes)), level=1)


def _key(program: Program, budget: Budget, distinguish: Distinguish | None) -> str:
    values = (getattr(program, each.name) for each in fields(program))
    setting = [sorted(value) if isinstance(value, frozenset) else value for value in values]
    told_apart = getattr(distinguish, "__qualname__", distinguish)  # a function's own text holds its address
    return hashlib.sha256(ascii((edition(), setting, budget, told_apart)).encode()).hexdigest()


@cache
def edition() -> str:
    """Changes with any code that has a say in an exploration or a verdict."""
    sources = b"".join(path.read_bytes() for path in sorted(_HERE.rglob("*.*")) if path.suffix in (".py", ".cjs"))
    return f"{sys.version_info[:2]} {simulator.engine_version()} {hashlib.sha256(sources).hexdigest()}"
