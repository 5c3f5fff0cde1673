import pytest

from tests.courses.roster.steps import import_roster


@pytest.fixture
def invited(school, teacher):
    """The place of an imported student."""
    import_roster(teacher, "name,email,student_id,section\nZoë Sample,zoe@example.edu,00417,Lab A")
    return school.course.enrolments.get(email="zoe@example.edu")
