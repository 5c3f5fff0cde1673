import pytest

from courses.models import Role, User
from tests.courses.roster.steps import import_roster


@pytest.fixture
def teacher(school, signed_in):
    return signed_in(school.instructor)


@pytest.fixture
def helper(school, signed_in):
    """The client of an assistant."""
    user = User.objects.create(username="helper")
    school.course.enrolments.create(user=user, role=Role.ASSISTANT)
    return signed_in(user)


@pytest.fixture
def invited(school, teacher):
    """The place of an imported student."""
    import_roster(teacher, "name,email,student_id,section\nZoë Sample,zoe@example.edu,00417,Lab A")
    return school.course.enrolments.get(email="zoe@example.edu")
