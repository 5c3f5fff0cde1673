from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

import grader
from courses import publishing
from courses.assignments.terms import terms_of
from courses.models import Assignment, Course, Extension, Role, Submission, User
from tests.courses.samples import PREDICTION
from tests.courses.visiting import graded

ROOT = "/courses/js/schedule/"
EDIT = f"{ROOT}assignments/week-1/edit/"
FORM = {
    "title": "Week 1",
    "exercise": ["order", "defer"],
    "weight-defer": "3",
    "due_at": "2030-07-01T17:00",
    "late_penalty": "0",
    "counts": "best",
    "show_scores": "at-once",
    "show_feedback": "at-once",
    "show_solutions": "finished",
}
GRANT = {"extra_attempts": "0", "time_multiplier": "1", "reason": "Ill <b>"}


@pytest.fixture(autouse=True)
def _in_new_york(school):
    Course.objects.update(time_zone="America/New_York")


def test_times_are_typed_and_shown_in_the_courses_zone_on_both_sides_of_a_change(teacher):
    teacher.post(f"{ROOT}new/", FORM | {"opens_at": "2030-03-09T17:00", "due_at": "2030-03-10T17:00"})

    saved = Assignment.objects.get()
    assert (saved.opens_at, saved.due_at) == (
        datetime(2030, 3, 9, 22, tzinfo=UTC),
        datetime(2030, 3, 10, 21, tzinfo=UTC),
    )
    assert list(saved.assigned.values_list("exercise__slug", "weight")) == [("order", 1), ("defer", 3)]
    assert 'value="2030-03-10T17:00"' in teacher.get(EDIT).text


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"due_at": "2030-03-10T02:30"}, "02:30 does not exist on 10 March 2030"),
        ({"closes_at": "2030-11-03T01:30"}, "01:30 happens twice on 3 November 2030"),
        ({"due_at": "9999-12-31T23:59"}, "Give a date and a time"),
        ({"opens_at": "2030-07-02T00:00"}, "must open before it is due"),
        ({"closes_at": "2030-07-01T16:00"}, "cannot close before"),
        ({"late_penalty": "10"}, "needs a close time"),
        ({"is_exam": "on"}, "needs an open time"),
        ({"show_scores": "closed"}, "cannot be shown before scores"),
        ({"draw": "3"}, "cannot be drawn from 2"),
        ({"draw": "1"}, "the same points"),
        ({"weight-order": "-1"}, "must be a whole number"),
        ({"exercise": []}, "at least one exercise"),
    ],
)
def test_bad_settings_are_refused_and_handed_back(teacher, fields, reason):
    page = teacher.post(f"{ROOT}new/", FORM | fields).text

    assert reason in page
    assert 'value="Week 1"' in page
    assert 'name="weight-defer" value="3"' in page
    assert not Assignment.objects.exists()


def test_an_assignment_keeps_its_version_until_the_instructor_moves_it(school, teacher, student, set_work):
    assigned = set_work().assigned.get()
    publishing.publish(school.prediction, grader.Exercise.from_files(PREDICTION | {"prompt.md": "Reworded."}))

    teacher.post(EDIT, FORM)
    assert "Reworded" not in student.get(assigned.get_absolute_url()).text
    teacher.post(EDIT, FORM | {"update": "order"})
    assert "Reworded" in student.get(assigned.get_absolute_url()).text


def test_no_edit_takes_away_a_students_work(teacher, student, set_work):
    graded(student, set_work().assigned.get(), {"main:text": "sync"})

    assert "so it must stay" in teacher.post(EDIT, FORM | {"exercise": "defer"}).text
    assert "drawn cannot change" in teacher.post(EDIT, FORM | {"draw": "1", "weight-defer": "1"}).text
    assert "cannot be deleted" in teacher.post(f"{ROOT}assignments/week-1/delete/", follow=True).text
    assert Submission.objects.get().variant.assigned.assignment.draw is None


def test_staff_can_try_an_assignment_before_it_opens_and_still_delete_it(teacher):
    teacher.post(f"{ROOT}new/", FORM | {"opens_at": "2030-06-01T09:00"})
    graded(teacher, Assignment.objects.get().assigned.first(), {"main:text": "sync"})

    teacher.post(f"{ROOT}assignments/week-1/delete/")

    assert not Assignment.objects.exists()


def test_an_extension_is_a_record_of_who_and_why_even_once_revoked(school, teacher, set_work):
    assignment, person = set_work(attempt_limit=1), school.student.enrolments.get()
    more = {"who": f"student-{school.student.pk}", "assignment": assignment.pk, "due_at": "2099-07-01T17:00"}

    for _ in range(2):  # a double click
        teacher.post(f"{ROOT}extensions/", GRANT | more | {"extra_attempts": "2"})
    terms = terms_of(assignment, person)
    page = teacher.post(f"{ROOT}extensions/{Extension.objects.get().pk}/revoke/", follow=True).text

    assert (terms.due_at, terms.attempt_limit) == (datetime(2099, 7, 1, 21, tzinfo=UTC), 3)
    assert terms_of(assignment, person).due_at == assignment.due_at
    assert "“Ill &lt;b&gt;” Granted by instructor" in page
    assert "Revoked by instructor" in page


def test_an_extension_that_would_do_nothing_or_is_for_a_stranger_is_refused(school, teacher, set_work):
    form = GRANT | {"who": f"student-{school.student.pk}", "assignment": set_work().pk}
    for fields, reason in [
        ({}, "Give a new time"),
        ({"due_at": "2001-01-01T12:00"}, "own due time"),
        ({"due_at": "2099-01-01T12:00", "assignment": ""}, "Pick the assignment"),
        ({"extra_attempts": "1"}, "no limit on attempts"),
        ({"time_multiplier": "2"}, "no time limit"),
        ({"who": f"student-{school.outsider.pk}", "due_at": "2099-01-01T12:00"}, "Select a valid choice"),
    ]:
        assert reason in teacher.post(f"{ROOT}extensions/", form | fields).text
    assert not Extension.objects.exists()


def test_a_section_is_not_deleted_from_under_its_extension(school, teacher):
    section = school.course.sections.create(name="Evening")
    teacher.post(f"{ROOT}extensions/", GRANT | {"who": f"section-{section.pk}", "time_multiplier": "1.5"})

    teacher.post("/courses/js/settings/section/", {"section": section.pk, "delete": ""})

    assert Extension.objects.get().section == section


def test_an_assistant_reads_and_changes_nothing(school, signed_in, set_work):
    school.classmate.enrolments.update(role=Role.ASSISTANT)
    assistant, exam = signed_in(school.classmate), set_work(is_exam=True)

    assert exam.access_code[:4] in assistant.get(f"{ROOT}assignments/week-1/").text
    for path in ["new/", "extensions/", *(f"assignments/week-1/{act}/" for act in ("edit", "code", "delete"))]:
        assert assistant.post(ROOT + path, FORM).status_code == 404


def test_pages_make_no_more_queries_as_the_course_grows(school, teacher, student, set_work):
    def grow(number):
        user = User.objects.create(username=f"student{number}")
        school.course.enrolments.create(user=user, role=Role.STUDENT)
        work = set_work(
            school.prediction,
            school.code,
            title=f"Week {number}",
            show_scores="never",
            show_feedback="never",
            show_solutions="never",
        )
        school.course.extensions.create(assignment=work, student=user, granted_by=school.instructor)

    def queries():
        with CaptureQueriesContext(connection) as made:
            pages = [teacher.get(url) for url in (ROOT, EDIT, f"{ROOT}extensions/", f"{ROOT}assignments/week-1/")]
            pages += [student.get(f"/courses/js/{path}") for path in ("", "exercises/", "assignments/week-1/")]
        assert {page.status_code for page in pages} == {200}
        return len(made)

    grow(1)
    few = queries()
    for number in range(2, 5):
        grow(number)
    assert queries() == few
