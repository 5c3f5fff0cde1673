"""One process of the operating system. A run has one, unless its program forks."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from simulator.process import Process

T = TypeVar("T")

#: A process's id is this plus the number of its main thread.
FIRST_PID = 4242


class OsProcess:
    def __init__(self, run: "Process", main_thread: int, env: dict[str, str]) -> None:
        self.run, self.main_thread, self.env = run, main_thread, env
        self._parts: dict[Any, Any] = {}

    def part(self, kind: Callable[["OsProcess"], T]) -> T:
        """The state that its threads share and no other process sees, made on first use."""
        try:
            return self._parts[kind]  # type: ignore[no-any-return]
        except KeyError:
            return self._parts.setdefault(kind, kind(self))  # type: ignore[no-any-return]
