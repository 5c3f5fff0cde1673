"""How often one user may do something. It counts the rows that they made, so every web process agrees.

Strangers make no rows: `courses/throttling.py` counts their tries.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal

from django.db.models import QuerySet
from django.utils import timezone

_PERIODS = {"minute": timedelta(minutes=1), "day": timedelta(days=1)}


class TooFastError(Exception):
    """The message is for the user."""

    def __init__(self, reason: str, seconds: int) -> None:
        wait, unit = (seconds, "second") if seconds <= 60 else (math.ceil(seconds / 60), "minute")
        super().__init__(f"{reason} Try again in {wait:,} {unit}{'s' * (wait != 1)}.")
        self.seconds = seconds


@dataclass(frozen=True)
class Rate:
    """Check it with the user locked, or parallel requests may all pass."""

    #: Follows "You can".
    action: str
    most: int
    per: Literal["minute", "day"] = "minute"

    @property
    def period(self) -> timedelta:
        return _PERIODS[self.per]

    def check(self, recent: Iterable[datetime], now: datetime) -> None:
        """`recent` is when they did it within the last `period`. Raises `TooFastError`."""
        if len(times := sorted(recent)) >= self.most:
            wait = min(times[-self.most] + self.period - now, self.period)
            reason = f"You can {self.action} {self.most:,} times a {self.per}."
            raise TooFastError(reason, math.ceil(wait.total_seconds()))

    def check_rows(self, rows: QuerySet[Any]) -> None:
        """By their `created_at`. Raises `TooFastError`."""
        now = timezone.now()
        self.check(rows.filter(created_at__gt=now - self.period).values_list("created_at", flat=True), now)
