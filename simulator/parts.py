"""Node's modules keep their state on the thread, the process or the run that it belongs to."""

from collections.abc import Callable
from typing import Any, Self, TypeVar

T = TypeVar("T")


class HasParts:
    def __init__(self) -> None:
        self._parts: dict[Callable[[Any], Any], Any] = {}

    def part(self, kind: Callable[[Self], T]) -> T:
        """The one of that kind, made on first use."""
        try:
            return self._parts[kind]  # type: ignore[no-any-return]
        except KeyError:
            return self._parts.setdefault(kind, kind(self))  # type: ignore[no-any-return]
