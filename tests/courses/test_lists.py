import itertools

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from courses import grading, progress
from courses.models import State, Submission
from courses.views.framing import PAGE_SIZE
from tests.courses.samples import PARTS, QUIZ
from tests.courses.visiting import graded

HISTORY = "/courses/js/history/"


def test_only_the_students_own_graded_answers_are_attempts(school, predict):
    grading.grade(predict("tick").pk)
    grading.grade(predict(user=school.classmate).pk)
    Submission.objects.filter(pk=predict().pk).update(state=State.FAILED, is_attempt=False)

    standings = progress.standings(school.course, school.student)

    assert [(each.tally.attempts, each.solved) for each in standings] == [(1, False), (0, False)]


def test_a_solved_exercise_stays_solved_and_the_next_is_offered(school, student, predict):
    grading.grade(predict().pk)
    grading.grade(predict("tick").pk)

    response = student.get(school.course.get_absolute_url())

    assert "1 of 2" in response.text
    assert response.context["up_next"].exercise == school.code


def test_history_holds_a_students_own_work_and_the_whole_class_for_its_instructor(school, signed_in, predict):
    own, other = predict(), predict(user=school.classmate)

    assert list(signed_in(school.student).get(HISTORY).context["page"]) == [own]
    assert list(signed_in(school.instructor).get(HISTORY).context["page"]) == [other, own]


@pytest.mark.parametrize(("page", "rows"), [("2", 1), ("99", 1), ("nonsense", PAGE_SIZE)])
def test_history_is_paged(student, predict, page, rows, monkeypatch):
    monkeypatch.setattr("courses.pacing.BACKLOG", PAGE_SIZE + 1)
    for _ in range(PAGE_SIZE + 1):
        predict()

    assert len(student.get(HISTORY, {"page": page}).context["page"]) == rows


@pytest.mark.parametrize(
    "page",
    ["", "history/", "marking/", "exercises/", "exercises/order/", "assignments/week-0/", "assignments/week-0/e0/"],
)
def test_more_work_takes_no_more_queries(school, signed_in, predict, assign, page):
    client, numbers = signed_in(school.instructor), itertools.count()

    def queries_after(rounds):
        for number in itertools.islice(numbers, rounds):
            assigned = assign(school.add_exercise(f"e{number}", PARTS), title=f"Week {number}")
            graded(client, assigned, {"why:text": "Because."})
            graded(client, school.add_exercise(f"q{number}", QUIZ), {"main:blank:1": "A promise"})
            grading.grade(predict(user=school.instructor).pk)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(f"/courses/js/{page}").status_code == 200
        return len(queries)

    assert queries_after(2) == queries_after(2)
