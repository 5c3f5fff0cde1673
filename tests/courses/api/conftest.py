import pytest

from tests.courses.api.calling import with_token
from tests.courses.assignments.conftest import later, set_work  # noqa: F401


@pytest.fixture
def api(school):
    """The student's client."""
    return with_token(school.student)
