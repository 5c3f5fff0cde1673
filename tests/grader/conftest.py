from functools import partial

import pytest

import simulator
from grader.outcomes import explored


@pytest.fixture
def one_schedule(monkeypatch):
    """Shrinks the real searches, by name, to a budget of one schedule."""

    def shrink(*searches):
        for name in searches:
            search = partial(getattr(simulator, name), budget=simulator.Budget(schedules=1))
            monkeypatch.setattr(simulator, name, search)

    explored.cache_clear()
    yield shrink
    explored.cache_clear()
