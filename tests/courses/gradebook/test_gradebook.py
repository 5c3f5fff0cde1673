import csv
from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from courses import assigning
from courses.models import Override
from courses.roster import personal_data

RIGHT, WRONG = "sync\ntick", "tick\nsync"


@pytest.fixture
def week(school, assign):
    """The prediction with a weight of 1, and the code with a weight of 3."""
    assigned = assign()
    assigned.assignment.assigned.create(exercise=school.code, position=2, weight=3)
    return assigned


@pytest.fixture
def change(school, teacher, week):
    def change(action, work="", score="", client=teacher, reason="Agreed in class"):
        url = reverse("grade", args=["js", week.assignment.slug, school.student.enrolments.get().pk])
        return client.post(url, {"work": work, "action": action, "score": score, "reason": reason}, follow=True)

    return change


def exported(client, form, **query):
    response = client.get(reverse("grade_export", args=["js", form]), query)
    return list(csv.reader(response.content.decode("utf-8-sig").splitlines()))


def test_a_cell_leads_down_to_each_submission(school, teacher, week, hand_in):
    first, second = hand_in(week, WRONG), hand_in(week, RIGHT)
    cell = reverse("grade", args=["js", week.assignment.slug, school.student.enrolments.get().pk])

    assert f'<a href="{cell}">1</a>' in teacher.get(reverse("gradebook", args=["js"])).text
    page = teacher.get(cell)
    handed = page.context["lines"][0].handed
    assert [(each.submission, each.counts) for each in handed] == [(second, True), (first, False)]
    assert first.get_absolute_url() in page.text


def test_scores_follow_a_changed_deadline_penalty_and_weight(school, week, hand_in, grade_of):
    hand_in(week, RIGHT)
    assert grade_of(week).points == 1

    now = timezone.now()
    school.course.assignments.update(due_at=now - timedelta(hours=30), closes_at=now, late_penalty=10)
    assert (grade_of(week).points, grade_of(week).is_late) == (0.8, True)

    week.weight = 5
    week.save()
    assert grade_of(week).points == 4


def test_no_work_is_no_score_until_the_close_and_then_zero(school, week, grade_of):
    assert grade_of(week).score is None
    school.course.assignments.update(due_at=timezone.now())
    assert (grade_of(week).score, grade_of(week).is_missing) == (0, True)


def test_overrides_add_rows_and_the_newest_counts(school, week, hand_in, grade_of, change, assistant):
    submission = hand_in(week, RIGHT)

    change("score", score=90)
    assert grade_of(week).points == 3.6
    change("clear")
    page = change("score", work=week.pk, score=50, client=assistant, reason="<b>Copied</b>")

    assert grade_of(week).points == 0.5
    assert grade_of(week, school.classmate).points is None
    assert [each.author.username for each in Override.objects.all()] == ["instructor", "instructor", "assistant"]
    assert "&lt;b&gt;Copied" in page.text
    assert submission.verdicts.get().score == 1


def test_a_student_sees_their_override_and_not_its_reason(student, week, change):
    change("score", score=90, reason="For staff alone")
    page = student.get(week.assignment.get_absolute_url()).text
    assert "Staff have set your score for this assignment to 90%." in page
    assert "For staff alone" not in page

    change("excuse")
    assert "You are excused" in student.get(week.assignment.get_absolute_url()).text


def test_the_other_exercises_make_up_for_one_that_is_excused(week, hand_in, grade_of, change):
    hand_in(week, RIGHT)
    change("excuse", work=week.assignment.assigned.last().pk)
    assert grade_of(week).points == 4

    change("excuse", work=week.pk)
    assert (grade_of(week).terms.is_excused, grade_of(week).score) == (True, None)


def test_only_an_instructor_voids_an_exercise_and_it_can_count_again(week, hand_in, grade_of, teacher, assistant):
    hand_in(week, RIGHT)
    url = reverse("grade_column", args=["js", week.assignment.slug])
    form = {"exercise": week.assignment.assigned.last().pk, "action": "excuse", "reason": "Unclear"}

    assert assistant.post(url, form).status_code == 404
    assert "voided for everyone" in teacher.post(url, form, follow=True).text
    assert grade_of(week).points == 4
    teacher.post(url, form | {"action": "clear"})
    assert grade_of(week).points == 1


@pytest.mark.parametrize(
    ("form", "error"),
    [
        ({"action": "score"}, "Give the score."),
        ({"action": "score", "score": "101"}, "less than or equal to 100"),
        ({"action": "score", "score": "nan"}, "Enter a number."),
        ({"action": "excuse", "score": "5"}, "leave this empty"),
        ({"action": "excuse", "work": "999"}, "Select a valid choice."),
    ],
)
def test_a_bad_override_is_refused_and_keeps_its_reason(change, form, error):
    page = change(**form).text

    assert error in page
    assert "Agreed in class" in page
    assert not Override.objects.exists()


def test_each_export_has_the_form_that_its_system_imports(school, teacher, week, hand_in, change):
    section = school.course.sections.create(name="-A")
    ids = {"canvas_id": "17", "student_id": "007", "login_id": "sample1", "email": "one@example.edu"}
    school.student.enrolments.update(name='=HYPERLINK("x")', section=section, **ids)
    school.classmate.enrolments.update(name="@Sample, Two", student_id="008")
    hand_in(week, RIGHT, school.classmate)
    change("excuse")

    assert exported(teacher, "plain") == [
        ["Name", "Email", "Student ID", "Section", "Week 1 (out of 4)", "Total (%)"],
        ['\'=HYPERLINK("x")', "one@example.edu", "007", "'-A", "Excused", ""],
        ["'@Sample, Two", "", "008", "", "1.0", "25.0"],
    ]
    assert exported(teacher, "canvas", section=section.pk) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 1"],
        ["Points Possible", "", "", "", "", "4"],
        ['\'=HYPERLINK("x")', "17", "007", "sample1", "'-A", "EX"],
    ]
    assert exported(teacher, "moodle") == [["Email address", "Week 1"], ["one@example.edu", ""]]
    assert (
        "1 student is left out for lack of an email address" in teacher.get(reverse("grade_exports", args=["js"])).text
    )


def test_the_dropped_are_exported_only_when_asked_for(school, teacher, week):
    school.classmate.enrolments.update(dropped_at=timezone.now())

    assert [row[0] for row in exported(teacher, "plain")[1:]] == ["student"]
    assert [row[0] for row in exported(teacher, "plain", show="dropped")[1:]] == ["classmate"]


def test_another_courses_student_has_no_grade_here(school, teacher, week):
    elsewhere = school.outsider.enrolments.get().course.enrolments.create(user=school.classmate, role="student")

    assert teacher.get(reverse("grade", args=["js", week.assignment.slug, elsewhere.pk])).status_code == 404


def test_an_erased_student_takes_their_overrides_and_reports_with_them(school, week, hand_in, change):
    hand_in(week, WRONG).disputes.create(message="Why?").replies.create(text="Because", author=school.instructor)
    change("score", work=week.pk, score=50)

    personal_data.erase_from_course(school.student.enrolments.get())

    assert not Override.objects.exists()


def test_scores_that_staff_have_set_are_not_deleted_with_their_exercise_or_assignment(week, change):
    change("score", work=week.pk, score=50)

    with pytest.raises(ValidationError, match="must stay"):
        assigning.save(week.assignment, {"defer": 1})
    with pytest.raises(ValidationError, match="cannot be deleted"):
        assigning.delete(week.assignment)


def test_more_work_takes_no_more_queries(school, teacher, week, assign, hand_in, change):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert teacher.get(reverse("gradebook", args=["js"])).status_code == 200
            exported(teacher, "canvas")
        return len(made)

    school.student.enrolments.update(student_id="1")
    before = queries()
    school.classmate.enrolments.update(student_id="2", section=school.course.sections.create(name="A"))
    hand_in(assign(title="Week 2"), WRONG, school.classmate)
    change("score", score=50)

    assert queries() == before
