import pytest

from tests.courses.api import live
from tests.courses.api.calling import with_token
from tests.courses.assignments.conftest import later, set_work  # noqa: F401


@pytest.fixture
def api(school):
    """The student's client."""
    return with_token(school.student)


@pytest.fixture(scope="session")
def live_course(site):
    return live.add_course(site)


@pytest.fixture
def home(tmp_path, monkeypatch):
    """The user's own folder, for their tokens. Commands run in another, beside it."""
    for name in ("home", "work"):
        (tmp_path / name).mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    monkeypatch.chdir(tmp_path / "work")
    return tmp_path / "home"
