import pytest

from courses import job_tasks
from courses.models import CourseImport, Revision


@pytest.fixture
def work():
    """Does what a worker would, until nothing is queued."""

    def work():
        for model in (Revision, CourseImport):
            while job := model.objects.filter(state="queued").first():
                job_tasks.perform(model.__name__, job.pk)

    return work
