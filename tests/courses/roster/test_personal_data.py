import json
from io import StringIO

import pytest
from allauth.account.models import EmailAddress, EmailConfirmation
from django.apps import apps
from django.contrib.auth.models import Group
from django.core.management import CommandError, call_command
from django.db import connection

from courses import grading, relations
from courses.models import Course, Enrolment, Submission, User
from tests.courses.roster.steps import ROSTER, act, erase


@pytest.fixture
def person(school, predict):
    """A student with graded work, and with rows in models that the roster's code has never heard of."""
    for user in (school.student, school.classmate):
        grading.grade(predict(f"by {user}", user).pk)
    school.student.playground_runs.create(result=b"\xff")
    school.student.groups.add(Group.objects.create(name="readers"))
    EmailConfirmation.create(EmailAddress.objects.create(user=school.student, email="s@example.edu"))
    return school.student.enrolments.get()


def every_row():
    models = apps.get_models(include_auto_created=True)
    return {(model._meta.label_lower, str(row.pk)) for model in models for row in model._base_manager.all()}


def exported_rows(text):
    return {(label, str(row["id"])) for label, rows in json.loads(text).items() for row in rows}


def test_the_export_holds_exactly_the_rows_that_erasing_removes(person):
    call_command("export_user", "student", stdout=(output := StringIO()))
    before = every_row()

    call_command("erase_user", "student", "--yes")

    connection.check_constraints()
    assert exported_rows(output.getvalue()) == before - every_row()
    assert {"courses.verdict", "account.emailconfirmation", "courses.user_groups"} <= set(json.loads(output.getvalue()))
    assert "password" not in output.getvalue()
    assert Submission.objects.get().student.username == "classmate"


def test_an_instructor_exports_and_erases_their_own_course_alone(school, teacher, person):
    elsewhere = Course.objects.get(slug="other").enrolments.create(user=school.student, role="student", name="Private")
    export = teacher.get(f"{ROSTER}{person.pk}/data.json").text
    before = every_row()

    erase(teacher, person, sure="on")

    assert exported_rows(export) == (before - every_row()) | {("courses.user", str(school.student.pk))}
    assert [text in export for text in ("by student", "by classmate", "Private", "playground")] == [1, 0, 0, 0]
    assert school.student.enrolments.get() == elsewhere
    assert not school.student.submissions.exists()


def test_rows_are_placed_in_their_course_however_far_from_it(school, person):
    other = Course.objects.get(slug="other")
    for model in apps.get_app_config("courses").get_models():
        rows = model._base_manager.all()
        here, there = set(relations.within(school.course, rows)), set(relations.within(other, rows))
        assert not here & there
        assert here | there == (set() if model.__name__ in ("User", "PlaygroundRun", "Exploration") else set(rows))


def test_the_account_goes_with_its_last_course_even_after_a_drop(teacher, person):
    act(teacher, person, "drop")
    erase(teacher, person)
    assert Enrolment.with_dropped.filter(pk=person.pk).exists()

    erase(teacher, person, sure="on")

    connection.check_constraints()
    assert not User.objects.filter(username="student").exists()


def test_erasing_needs_confirming_and_spares_instructors(school, teacher):
    with pytest.raises(CommandError, match="Add --yes"):
        call_command("erase_user", "student")
    with pytest.raises(CommandError, match="instructor of JavaScript"):
        call_command("erase_user", "instructor", "--yes")
    assert "not erased" in erase(teacher, school.instructor.enrolments.get(), sure="on").text
    assert User.objects.count() == 4


def test_someone_whose_marks_other_students_keep_is_not_erased(school, teacher, person):
    school.classmate.submissions.get().marks.create(part="main", score=1, marker=school.student)
    before = every_row()

    assert "other records rest on their marks" in erase(teacher, person, sure="on").text
    assert every_row() == before
