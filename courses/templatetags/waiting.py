from datetime import datetime

from django import template
from django.utils import timezone

register = template.Library()


@register.filter
def seconds_since(start: datetime) -> float:
    return (timezone.now() - start).total_seconds()


@register.filter
def poll_ms(start: datetime, least: int = 40) -> int:
    """Most results take a few hundredths of a second; a page that has waited longer asks less often.

    In a backlog a whole class is waiting, and their asking must leave the cores to the workers.
    """
    return round(min(max(seconds_since(start) * 1000 / 3, least), 10_000))
