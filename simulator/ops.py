"""The requests that a guest can make, by name. Each module in `simulator.node` adds its own.

A program can get at its bindings' insides, so no record is trusted. Its arguments are held to the handler's
annotations here. A handler may raise one of `REFUSALS` when they name nothing, or are out of range.
"""

import logging
from collections.abc import Callable
from functools import cache
from inspect import Parameter, signature
from types import NoneType
from typing import Any, TypeVar, get_args

from simulator import limits
from simulator.engine.sandbox import Garbled

F = TypeVar("F", bound=Callable[..., Any])

#: Each takes the isolate and the request's primitive arguments, and returns the reply, if one is awaited.
OPS: dict[str, Callable[..., Any]] = {}
REFUSALS = (LookupError, ValueError, OverflowError)
_log = logging.getLogger(__name__)

_PRIMITIVES = (str, int, float, bool, NoneType)
_MOST_ARGUMENTS = 20
_MOST_SHAPES = 2000
#: A name with the types of its record, where those are known to fit as they are.
_fitting: set[tuple[object, ...]] = set()


def op(name: str) -> Callable[[F], F]:
    def register(handler: F) -> F:
        OPS[name] = handler
        return handler

    return register


@op("done")
def done(isolate: object, result: bool | int | None) -> bool | int | None:
    """The guest has carried out a command."""
    return result


def refused(name: str) -> limits.LimitReached:
    """The stop for one of `REFUSALS`, which is logged in case the fault is ours."""
    _log.info("The request %s was refused.", name, exc_info=True)
    return limits.broken(f"{name} was given an argument that it cannot use")


def checked(record: object) -> list[Any]:
    """A name from `OPS`, and arguments of the types that it takes."""
    if not (isinstance(record, list) and record and isinstance(name := record[0], str)):
        raise Garbled("it made a request with no name")
    if (shape := (name, *map(type, record))) in _fitting:
        return record
    if name not in OPS:
        raise Garbled("it made an unknown request")
    least, kinds = parameters(name)
    if not least <= len(record) - 1 <= len(kinds):
        raise Garbled(f"{name} was given {len(record) - 1} arguments")
    fitted = [name, *(_fit(name, value, allowed) for value, allowed in zip(record[1:], kinds, strict=False))]
    if shape == (name, *map(type, fitted)) and len(_fitting) < _MOST_SHAPES:
        _fitting.add(shape)
    return fitted


@cache
def parameters(name: str) -> tuple[int, list[tuple[type, ...]]]:
    """How many arguments are required, and the types that each can have."""
    listed = list(signature(OPS[name]).parameters.values())[1:]
    named = [each for each in listed if each.kind is not Parameter.VAR_POSITIONAL]
    kinds = [get_args(each.annotation) or (each.annotation,) for each in named]
    rest = [_PRIMITIVES] * _MOST_ARGUMENTS * (len(named) < len(listed))
    return sum(each.default is Parameter.empty for each in named), [*kinds, *rest]


def _fit(name: str, value: object, allowed: tuple[type, ...]) -> object:
    """JavaScript has one type of number, and takes anything for true or false."""
    if type(value) in allowed or (type(value) is int and float in allowed):
        return value
    if allowed == (bool,):
        return bool(value)
    if isinstance(value, float) and int in allowed and abs(value) < float("inf"):
        return int(value)
    raise Garbled(f"{name} was given an argument of the wrong type")
