import shutil
from types import SimpleNamespace

import pytest
from django.test import Client
from playwright.sync_api import sync_playwright

import grader
from courses import publishing, submitting
from courses.models import Course, Role, User
from tests.courses.samples import CODE, PREDICTION
from tests.prerequisites import missing


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or missing("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def school(db):
    """A course with an exercise of each kind, its people, and the instructor of another course."""
    course = Course.objects.create(slug="js", title="JavaScript")
    elsewhere = Course.objects.create(slug="other", title="Another course")

    def person(name, course, role):
        user = User.objects.create(username=name)
        course.enrolments.create(user=user, role=role)
        return user

    def exercise(slug, position, files):
        row = course.exercises.create(slug=slug, unit="first-steps", position=position)
        publishing.publish(row, grader.Exercise.from_files(files))
        return row

    return SimpleNamespace(
        course=course,
        prediction=exercise("order", 1, PREDICTION),
        code=exercise("defer", 2, CODE),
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
def predict(school):
    """Submits a prediction, which stays queued."""

    def submit(text="sync\ntick", user=school.student):
        return submitting.submit(user, school.prediction.current, grader.Answer({"main": grader.PartAnswer(text)}))

    return submit
