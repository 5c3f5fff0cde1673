"""Seeded parameters: values drawn for each student, which replace `<<name>>` in every file of an exercise."""

import re
from collections.abc import Mapping
from random import Random
from typing import Annotated, Any, Self

from pydantic import Discriminator, Field, StringConstraints, Tag, WithJsonSchema, model_validator

from grader.document import Fields

_PLACEHOLDER = re.compile(r"<<([\w.-]+)>>")

_Value = Annotated[str, StringConstraints(max_length=200), WithJsonSchema({"type": ["string", "number", "boolean"]})]


class Span(Fields):
    """Whole numbers, both ends included."""

    start: int = Field(alias="from", ge=-(10**15))
    to: int = Field(le=10**15)
    step: int = Field(1, ge=1)

    @model_validator(mode="after")
    def _ascends(self) -> Self:
        if self.to < self.start:
            raise ValueError("`to` must not be less than `from`.")
        return self


def _form(value: object) -> str:
    if isinstance(value, dict):
        return "(span)"
    return "(rows)" if isinstance(value, list) and value and isinstance(value[0], dict) else "(values)"


#: A list of values, a span of numbers, or a list of rows whose values are drawn together, as `<<name.column>>`.
Parameter = Annotated[
    Annotated[tuple[_Value, ...], Field(min_length=1), Tag("(values)")]
    | Annotated[tuple[dict[str, _Value], ...], Tag("(rows)")]
    | Annotated[Span, Tag("(span)")],
    Discriminator(_form),
]


def draw(parameters: Mapping[str, Parameter], seed: int) -> dict[str, str]:
    """Each parameter has its own stream of chance, so adding one leaves the others' values as they were."""
    drawn: dict[str, str] = {}
    for name, parameter in parameters.items():
        choices = range(parameter.start, parameter.to + 1, parameter.step) if isinstance(parameter, Span) else parameter
        value = choices[int(Random(f"{seed} {name}").random() * len(choices))]
        if isinstance(value, dict):
            drawn |= {f"{name}.{column}": cell for column, cell in value.items()}
        else:
            drawn[name] = str(value)
    return drawn


def has_even_rows(parameter: Parameter) -> bool:
    return isinstance(parameter, Span) or len({frozenset(row) for row in parameter if isinstance(row, dict)}) <= 1


def fill(data: Any, values: Mapping[str, str]) -> Any:
    """A text, or lists and mappings of texts, with the values in place. Other `<<words>>` are left alone."""
    if not values:
        return data
    if isinstance(data, str):
        return _PLACEHOLDER.sub(lambda match: values.get(match[1], match[0]), data)
    if isinstance(data, list):
        return [fill(item, values) for item in data]
    return {fill(key, values): fill(value, values) for key, value in data.items()}
