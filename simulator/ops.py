"""The requests that a guest can make, by name. Each module in `simulator.node` adds its own."""

from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

#: Each takes the isolate and the request's primitive arguments, and returns the reply, if one is awaited.
OPS: dict[str, Callable[..., Any]] = {}


def op(name: str) -> Callable[[F], F]:
    def register(handler: F) -> F:
        OPS[name] = handler
        return handler

    return register
