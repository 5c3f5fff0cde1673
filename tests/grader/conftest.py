import pytest

import simulator
from grader import budgets
from grader.outcomes import in_memory


@pytest.fixture
def one_schedule(monkeypatch):
    """Shrinks the budgets of searches, by name, to one schedule."""

    def shrink(*searches):
        for name in searches:
            monkeypatch.setattr(budgets, name, lambda share: simulator.Budget(schedules=1))

    in_memory.clear()
    yield shrink
    in_memory.clear()
