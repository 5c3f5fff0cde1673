"""Queries that are compiled once. Django takes several times as long to build a query as the database takes to run it.

    @prepared
    def _sent(student: int, since: datetime) -> QuerySet[Submission]:
        return Submission.objects.filter(student=student, submitted_at__gt=since)

    _sent(user.pk, since)  # a list, read from the database at every call

It is for the queries that every submission makes. tests/courses/test_prepared.py guards what it assumes of Django.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from copy import copy
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import lru_cache, wraps
from itertools import count
from typing import Any, TypeVar, TypeVarTuple

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.postgresql.base import ServerBindingCursor
from django.db.models import QuerySet

Row = TypeVar("Row")
Arguments = TypeVarTuple("Arguments")

#: By type, values that no query holds for reasons of its own.
_STAND_INS: dict[type, Callable[[int], object]] = {
    int: lambda number: 1_900_000_000 + number,
    str: lambda number: f"stand-in-{number}",
    datetime: lambda number: datetime(1971, 2, 3, tzinfo=UTC) + timedelta(seconds=number),
}
_LONGEST_LIST = 8
_LARGEST_ID = 2**63 - 1


def prepared(build: Callable[[*Arguments], Iterable[Row]]) -> Callable[[*Arguments], list[Row]]:
    """`build` returns a `QuerySet` whose filters take each argument as it is, and nothing else that can change.

    An argument is an int, a str, a datetime or a list of ints; or else None or a bool, on which `build` may branch.
    With any other, the query is built as usual.
    """
    compiled = lru_cache(maxsize=None)(lambda shape: _compile(build, shape))

    @wraps(build)
    def fetch(*arguments: *Arguments) -> list[Row]:
        if not all(map(_is_usual, arguments)):
            return list(build(*arguments))
        return compiled(tuple(map(_shape, arguments))).fetch(_values(arguments))

    return fetch


@dataclass(frozen=True)
class _Slot:
    index: int


@dataclass(frozen=True)
class _Compiled:
    rows: QuerySet[Any]
    compiler: Any
    sql: str
    parameters: list[object]

    def fetch(self, values: list[object]) -> list[Any]:
        parameters = tuple(values[each.index] if isinstance(each, _Slot) else each for each in self.parameters)
        compiler, rows = copy(self.compiler), self.rows.all()
        compiler.connection = connection = connections[DEFAULT_DB_ALIAS]  # each thread has its own
        compiler.as_sql = lambda: (self.sql, parameters)
        vars(rows.query)["get_compiler"] = lambda *_, **__: compiler
        with _keeping_plans(connection) if connection.vendor == "postgresql" else nullcontext():
            return list(rows)


@contextmanager
def _keeping_plans(connection: Any) -> Iterator[None]:
    """PostgreSQL, in turn, takes longer to plan these than to run them. Django's own cursors never prepare."""
    connection.close_if_health_check_failed()
    connection.ensure_connection()
    driver = connection.connection
    usual = driver.cursor_factory, driver.prepare_threshold
    driver.cursor_factory, driver.prepare_threshold = ServerBindingCursor, 0
    try:
        yield
    finally:
        driver.cursor_factory, driver.prepare_threshold = usual


def _compile(build: Callable[..., Any], shape: tuple[Hashable, ...]) -> _Compiled:
    """Twice, with other stand-ins, which shows whether anything else in the query would have been fixed for good."""
    numbers = count()
    first, second = (_compile_with(build, [_stand_in(each, numbers) for each in shape]) for _ in range(2))
    if (first.sql, first.parameters) != (second.sql, second.parameters):
        raise TypeError(f"{build.__name__} cannot be prepared: it holds a value that is not one of its arguments.")
    return first


def _compile_with(build: Callable[..., Any], arguments: list[object]) -> _Compiled:
    rows, values = build(*arguments), _values(arguments)
    compiler = rows.all().query.get_compiler(DEFAULT_DB_ALIAS)
    sql, parameters = compiler.as_sql()
    return _Compiled(
        rows, compiler, sql, [_Slot(values.index(each)) if each in values else each for each in parameters]
    )


def _is_usual(argument: object) -> bool:
    if isinstance(argument, list):
        return 0 < len(argument) <= _LONGEST_LIST and all(type(each) is int and _is_usual(each) for each in argument)
    if isinstance(argument, int):
        return abs(argument) <= _LARGEST_ID and type(argument) in (int, bool)
    return argument is None or type(argument) in _STAND_INS


def _shape(argument: object) -> Hashable:
    """All that the SQL depends on."""
    if isinstance(argument, list):
        return (int,) * len(argument)
    return type(argument) if type(argument) in _STAND_INS else argument


def _stand_in(shape: Hashable, numbers: Iterator[int]) -> object:
    if isinstance(shape, tuple):
        return [_stand_in(each, numbers) for each in shape]
    return _STAND_INS[shape](next(numbers)) if isinstance(shape, type) else shape


def _values(arguments: Iterable[object]) -> list[object]:
    """As the database's driver is given them."""
    adapt = connections[DEFAULT_DB_ALIAS].ops.adapt_datetimefield_value
    flat = (each for argument in arguments for each in (argument if isinstance(argument, list) else [argument]))
    return [adapt(each) if isinstance(each, datetime) else each for each in flat if type(each) in _STAND_INS]
