"""Reads a request's JSON, within limits that keep checking it cheap."""

from typing import Any

from django.http import HttpRequest
from ninja.parser import Parser
from pydantic_core import from_json

MAX_DEPTH = 8
MAX_VALUES = 5000


class BoundedParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        """Raises `ValueError`, also for a lone surrogate, NaN, or a number of thousands of digits."""
        data = from_json(request.body, allow_inf_nan=False)
        level, count = [data], 0
        for _ in range(MAX_DEPTH + 1):
            if (count := count + len(level)) > MAX_VALUES:
                raise ValueError(f"it can hold at most {MAX_VALUES} values")
            if not (level := [inner for each in level for inner in _inside(each)]):
                return data
        raise ValueError(f"it can be nested at most {MAX_DEPTH} deep")


def _inside(value: object) -> Any:
    return value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
