"""The reply to an answer, or to a poll, carries a verdict that comes soon enough."""

import threading

import pytest

from courses import grading, lingering, variants
from courses.models import Submission


@pytest.fixture
def naps(monkeypatch, settings):
    """A worker grades during the second."""
    settings.LINGER_SECONDS = 60
    taken = []

    def nap(seconds):
        taken.append(seconds)
        if len(taken) == 2:
            grading.grade_next()

    monkeypatch.setattr(lingering, "sleep", nap)
    return taken


def test_the_reply_to_an_answer_has_its_verdict(student, school, naps):
    variant = variants.current(school.student, school.prediction.current)
    form = {"variant": variant.pk, "main:text": "sync\ntick"}

    reply = student.post(variant.get_absolute_url(), form, headers={"HX-Request": "true"})

    assert len(naps) == 2
    assert 'class="verdict correct' in reply.text


def test_so_has_the_reply_to_a_poll(student, predict, naps):
    assert 'class="verdict correct' in student.get(f"{predict().get_absolute_url()}result/").text


def test_a_slow_verdict_is_left_to_the_next_poll(student, predict, settings):
    settings.LINGER_SECONDS = 0.02

    assert 'class="verdict pending' in student.get(f"{predict().get_absolute_url()}result/").text


def test_only_so_many_requests_stay_and_each_gives_its_place_back(predict, naps, monkeypatch):
    monkeypatch.setattr(lingering, "_PLACES", places := threading.BoundedSemaphore(1))
    submission = Submission.objects.get(pk=predict().pk)
    with places:
        assert not lingering.until_settled(submission)
    assert not naps

    assert lingering.until_settled(submission)
    assert places.acquire(blocking=False)
