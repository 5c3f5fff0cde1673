from datetime import timedelta

import pytest
from django.db.models import F
from django.template.loader import render_to_string
from django.utils import timezone

from courses import grading
from courses.models import State, Submission, User


def result(client, submission):
    return client.get(f"{submission.get_absolute_url()}result/").text


def test_the_page_polls_until_there_is_a_verdict(student, school, predict):
    submission = predict()
    assert "hx-get" in result(student, submission)

    grading.grade(submission.pk)

    assert "hx-get" not in result(student, submission)
    assert "Correct" in result(student, submission)
    assert school.code.get_absolute_url() in result(student, submission)


def test_a_long_wait_is_explained_and_polled_less(student, predict):
    submission = predict()
    Submission.objects.update(submitted_at=F("submitted_at") - timedelta(minutes=1))

    assert "Your answer is saved" in result(student, submission)
    assert "every 10000ms" in result(student, submission)


def test_a_wrong_prediction_has_its_first_wrong_line_marked(student, predict):
    submission = predict("sync\nnever")
    grading.grade(submission.pk)

    assert '<li class="first-wrong"><samp>never</samp>' in result(student, submission)


def test_in_a_rush_a_replay_waits_to_be_asked_for(student, predict):
    submission = predict("tick\nsync")
    grading.grade(submission.pk)
    assert 'hx-trigger="load"' in result(student, submission)

    for number in range(19):
        predict(f"guess {number}")
    Submission.objects.update(submitted_at=timezone.now() + timedelta(hours=1))
    assert 'hx-trigger="load"' not in result(student, submission)
    assert "Show this run" in result(student, submission)

    Submission.objects.update(submitted_at=timezone.now() - timedelta(seconds=6))
    assert 'hx-trigger="load"' in result(student, submission)


@pytest.mark.parametrize(("parts", "queries"), [(0, 0), (3, 1)])
def test_a_page_asks_about_a_rush_once_and_only_for_its_replays(db, django_assert_num_queries, parts, queries):
    context = {"submission": {"pk": 1}, "replays": [{"result": {"part": "main"}}] * parts}

    with django_assert_num_queries(queries):
        assert render_to_string("courses/parts/review.html", context).count('hx-trigger="load"') == parts


def test_our_failure_is_not_called_a_wrong_answer(student, predict):
    submission = predict()
    Submission.objects.update(state=State.FAILED)

    assert "Grader error" in result(student, submission)
    assert "does not count as an attempt" in result(student, submission)


def test_a_page_does_not_ask_before_its_turn_can_have_come(school, student, predict):
    for number in range(100):
        user = User.objects.create(username=f"ahead-{number}")
        school.course.enrolments.create(user=user, role="student")
        predict(user=user)

    assert "every 5000ms" in result(student, predict())
