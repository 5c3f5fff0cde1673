"""Times as a clock on the wall of a course's time zone shows them."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from django.utils.dateparse import parse_datetime

YEARS = range(2000, 3000)


def read(text: str, zone: str) -> datetime:
    """Raises `ValidationError`, also for a time that the clocks skip or repeat."""
    try:
        wall = parse_datetime(text.strip()) if ":" in text else None  # a bare date would mean the start of that day
    except ValueError:
        wall = None
    if not wall or wall.tzinfo or wall.year not in YEARS:
        raise ValidationError("Give a date and a time, as in 2030-01-31 17:00.")
    first, second = _readings(wall, zone)
    if first != second:
        what = "happens twice" if first < second else "does not exist"
        raise ValidationError(
            f"{wall:%H:%M} {what} on {wall.day} {wall:%B %Y} in {zone}, because the clocks change. Pick another time."
        )
    return first


def on_the_wall(moment: datetime, zone: str) -> datetime:
    return moment.astimezone(ZoneInfo(zone)).replace(tzinfo=None)


def shift(moment: datetime, days: int, zone: str) -> tuple[datetime, bool]:
    """The same time of day, and whether the clocks skip or repeat it. Then it is the later of its two readings."""
    first, second = _readings(on_the_wall(moment, zone) + timedelta(days=days), zone)
    return max(first, second), first != second


def _readings(wall: datetime, zone: str) -> tuple[datetime, datetime]:
    """By the offset before a change of the clocks, and by the one after. On most days they are the same."""
    first, second = (wall.replace(tzinfo=ZoneInfo(zone), fold=fold).astimezone(UTC) for fold in (0, 1))
    return first, second
