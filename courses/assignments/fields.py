from datetime import datetime
from typing import Any

from django import forms

from courses.assignments import clock


class WallTimeField(forms.Field):
    """A date and time in a course's zone."""

    def __init__(self, zone: str, **options: Any) -> None:
        super().__init__(widget=forms.TextInput({"type": "datetime-local"}), **options)
        self.zone = zone

    def prepare_value(self, value: Any) -> Any:
        return f"{clock.on_the_wall(value, self.zone):%Y-%m-%dT%H:%M}" if isinstance(value, datetime) else value

    def to_python(self, value: Any) -> datetime | None:
        return clock.read(value, self.zone) if value else None


class LongSelect(forms.Select):
    template_name = "courses/assignments/long_select.html"
