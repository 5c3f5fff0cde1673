import shutil
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.test import Client
from django.utils import timezone
from playwright.sync_api import sync_playwright

import grader
from courses import assigning, publishing, submitting, variants
from courses.models import Course, Role, User
from tests.courses.samples import CODE, PREDICTION
from tests.live_site import Site
from tests.prerequisites import missing


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or missing("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Shared, since starting one takes seconds."""
    with Site(tmp_path_factory.mktemp("site")).running() as site:
        yield site


@pytest.fixture(scope="module")
def database_beside_playwright():
    """Django takes Playwright's idle event loop for a sign that it is being called from async code."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield


@pytest.fixture
def school(db):
    """A course with an exercise of each kind, its people, and the instructor of another course."""
    course = Course.objects.create(slug="js", title="JavaScript")
    elsewhere = Course.objects.create(slug="other", title="Another course")

    def person(name, course, role):
        user = User.objects.create(username=name)
        course.enrolments.create(user=user, role=role)
        return user

    def exercise(slug, files):
        position = course.exercises.count() + 1
        row = course.exercises.create(slug=slug, unit="first-steps", position=position)
        publishing.publish(row, grader.Exercise.from_files(files))
        return row

    return SimpleNamespace(
        course=course,
        add_exercise=exercise,
        prediction=exercise("order", PREDICTION),
        code=exercise("defer", CODE),
        student=person("student", course, Role.STUDENT),
        classmate=person("classmate", course, Role.STUDENT),
        instructor=person("instructor", course, Role.INSTRUCTOR),
        outsider=person("outsider", elsewhere, Role.INSTRUCTOR),
    )


@pytest.fixture
def signed_in():
    def client_of(user):
        client = Client()
        client.force_login(user)
        return client

    return client_of


@pytest.fixture
def student(school, signed_in):
    return signed_in(school.student)


@pytest.fixture
def teacher(school, signed_in):
    return signed_in(school.instructor)


@pytest.fixture
def assistant(school, signed_in):
    user = User.objects.create(username="assistant")
    school.course.enrolments.create(user=user, role=Role.ASSISTANT)
    return signed_in(user)


@pytest.fixture
def predict(school):
    """Submits a prediction, which stays queued."""

    def submit(text="sync\ntick", user=school.student, assigned=None):
        variant = variants.current(user, school.prediction.current, assigned)
        return submitting.submit(variant, grader.Answer({"main": grader.PartAnswer(text=text)}))

    return submit


@pytest.fixture
def assign(school):
    """Sets one exercise as an assignment that is due tomorrow, and returns it as assigned."""

    def assign(exercise=school.prediction, attempts=2, title="Week 1"):
        due_at = timezone.now() + timedelta(days=1)
        return assigning.assign(school.course, title, {exercise.slug: 1}, due_at, attempts).assigned.get()

    return assign
