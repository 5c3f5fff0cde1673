import pytest

from courses.authoring import tasks
from courses.models import CourseImport, Revision


@pytest.fixture
def teacher(school, signed_in):
    return signed_in(school.instructor)


@pytest.fixture
def work():
    """Does what a worker would, until nothing is queued."""

    def work():
        for model, task in ((Revision, tasks.check_draft), (CourseImport, tasks.advance_import)):
            while job := model.objects.filter(state="queued").first():
                task(job.pk)

    return work
