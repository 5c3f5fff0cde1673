"""Every list comes a page at a time."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from django.db.models import QuerySet
from pydantic import BaseModel, Field

T = TypeVar("T")


class Page(BaseModel, Generic[T]):
    count: int = Field(description="Of the whole list.")
    items: list[T]


class Window(BaseModel):
    limit: int = Field(50, ge=1, le=200)
    offset: int = Field(0, ge=0, le=10**9)

    def of(self, rows: Sequence[T] | QuerySet[Any, T]) -> list[T]:
        return list(rows[self.offset : self.offset + self.limit])
