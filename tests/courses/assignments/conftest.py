from datetime import timedelta

import pytest
from django.utils import timezone

from courses import assigning
from courses.models import Assignment


@pytest.fixture
def set_work(school):
    """An assignment that opened an hour ago and is due in a day, unless the settings say otherwise."""

    def set_work(*exercises, **settings):
        now = timezone.now()
        usual = {"title": "Week 1", "opens_at": now - timedelta(hours=1), "due_at": now + timedelta(days=1)}
        weights = {exercise.slug: 1 for exercise in exercises or [school.prediction]}
        return assigning.save(Assignment(course=school.course, **usual | settings), weights)

    return set_work


@pytest.fixture
def later(monkeypatch):
    """Moves the server's clock on."""

    def later(**period):
        now = timezone.now
        monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(**period))

    return later
