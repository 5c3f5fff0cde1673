from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone
from django.utils.html import escape

from courses import publishing
from courses.lessons.units import units
from courses.models import Course
from tests.courses.samples import PREDICTION
from tests.courses.visiting import graded

QUEUES = "/courses/js/lessons/queues/"


@pytest.fixture
def library(school):
    publishing.load_library(school.course)


def test_a_new_student_is_led_from_lesson_to_lesson(library, student):
    first, *rest = units().values()
    assert f'href="/courses/js/lessons/{first.slug}/">Start' in student.get("/courses/js/").text

    for unit, following in zip(units().values(), [*rest, None], strict=True):
        page = student.get(f"/courses/js/lessons/{unit.slug}/")
        assert {each.exercise.slug for each in page.context["unit"].standings} == unit.exercises
        assert page.text.count("Open in the viewer") == len(unit.examples)
        assert (f"Next: {escape(following.title)}" in page.text) if following else "Next: " not in page.text


def test_an_example_opens_with_its_code_and_a_way_back(library, student):
    example = units()["queues"].examples[0]

    page = student.get(f"{QUEUES}{example.slug}/")

    assert page.context["experiment"] == example.experiment.model_dump()
    assert f'href="{QUEUES}#{example.slug}"' in page.text
    assert student.get(f"{QUEUES}no-such-example/").status_code == 404


def test_an_instructors_own_unit_does_not_borrow_a_lesson_by_its_name(school, student):
    school.course.exercises.update(unit="queues")

    assert student.get(QUEUES).status_code == 404
    assert "lesson" not in student.get("/courses/js/exercises/").text


def test_lessons_are_off_during_an_exam(library, school, student, assign):
    assign(school.course.exercises.get(slug="two-queues"))
    school.course.assignments.update(is_exam=True, opens_at=timezone.now() - timedelta(hours=1))

    assert student.get(QUEUES).status_code == 423


def test_a_ready_made_assignment_needs_only_a_due_time(library, school, teacher):
    unit, address = units()["queues"], "/courses/js/schedule/new/?unit=queues"
    assert address in teacher.get("/courses/js/schedule/").text
    form = teacher.get(address).context["form"]
    chosen = [pick for pick in form.picks if pick.is_chosen]
    fields = {field.name: field.value() for field in form if field.value() not in (None, False)}
    fields |= {"exercise": [pick.exercise.slug for pick in chosen], "late_penalty": 0}
    fields |= {f"weight-{pick.exercise.slug}": pick.weight for pick in chosen}

    teacher.post(address, fields | {"due_at": "2099-01-31T17:00"})

    assignment = school.course.assignments.get()
    assert (assignment.title, assignment.attempt_limit) == (unit.title, 3)
    assert dict(assignment.assigned.values_list("exercise__slug", "weight")) == unit.assignment
    assert address not in teacher.get("/courses/js/schedule/").text


def test_the_command_sets_a_ready_made_assignment(library, school):
    call_command("add_assignment", "Week 2", "--unit=queues", "--course=js", "--due=2099-01-31 17:00")

    assert dict(school.course.assignments.get().assigned.values_list("exercise__slug", "weight")) == dict(
        units()["queues"].assignment
    )


def test_a_new_course_can_start_with_the_units_in_order(school, teacher):
    school.instructor.can_create_courses = True
    school.instructor.save()
    start_with = teacher.get("/new-course/").context["form"]["start_with"].value()

    teacher.post("/new-course/", {"title": "Spring", "time_zone": "UTC", "start_with": start_with})

    offered = Course.objects.get(slug="spring").exercises.values_list("unit", flat=True)
    assert list(dict.fromkeys(offered)) == list(units())


def test_an_upgrade_changes_nothing_under_a_running_assignment(school, student, signed_in, assign):
    exercise = school.add_exercise("two-queues", PREDICTION)
    assigned = assign(exercise)
    before = student.get(assigned.get_absolute_url()).context["variant"]

    publishing.load_library(school.course)

    exercise.refresh_from_db()
    assert exercise.current.number == 2
    assert student.get(assigned.get_absolute_url()).context["variant"] == before
    for client in (student, signed_in(school.classmate)):
        submission = graded(client, assigned, {"main:text": "sync\ntick"})
        assert (submission.version.number, submission.verdict.passed) == (1, True)
