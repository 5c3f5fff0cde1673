"""The limits on one student's submitting, which the pages and the API share."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from courses import pacing
from courses.assignments import timed_drafts
from courses.models import Submission
from tests.courses import visiting
from tests.courses.api.calling import get, path_of, refusal, submit
from tests.courses.visiting import HTMX, grade


@pytest.fixture
def three_a_minute(monkeypatch):
    monkeypatch.setattr(pacing, "RATE", replace(pacing.RATE, most=3))


@pytest.fixture
def three_waiting(monkeypatch):
    monkeypatch.setattr(pacing, "BACKLOG", 3)


def test_the_rate_is_each_students_own_and_says_how_long_to_wait(school, api, predict, later, three_a_minute):
    variant = predict().variant_id
    later(seconds=20)
    kept = [submit(api, variant, key=key).json()["id"] for key in "ab"]

    refused = submit(api, variant, key="c")

    assert refusal(refused) == (429, "too_fast")
    assert 0 < int(refused["Retry-After"]) <= 40
    assert submit(api, variant, key="a").json()["id"] == kept[0]
    assert predict(user=school.classmate)
    later(seconds=int(refused["Retry-After"]))
    assert submit(api, variant, key="c").status_code == 201


@pytest.mark.parametrize("headers", [{}, HTMX], ids=["form", "htmx"])
def test_the_page_keeps_the_answer_and_the_attempt(api, student, assign, predict, three_a_minute, headers):
    assigned = assign(attempts=4)
    for text in "abc":
        predict(text, assigned=assigned)

    refused = visiting.post(student, assigned, {"main:text": "my fourth"}, headers=headers)

    assert (refused.status_code, refused["Retry-After"].isdecimal()) == (429, True)
    assert ("3 times a minute" in refused.text, "my fourth" in refused.text) == (True, not headers)
    assert get(api, path_of(assigned))["standing"]["attempts_left"] == 1
    assert visiting.post(student, assigned, {"main:text": "c"}).status_code == 302, "a double click"


def test_new_keys_for_an_old_answer_are_limited_too(api, assign, three_a_minute):
    variant = get(api, path_of(assign()))["variant"]

    assert [submit(api, variant, key=key).status_code for key in "abcda"] == [201, 201, 201, 429, 201]


def test_a_timed_draft_is_handed_in_whatever_the_limits(student, set_work, later, three_a_minute, three_waiting):
    assigned = set_work(time_limit=1).assigned.get()
    student.post(assigned.assignment.get_absolute_url())
    later(seconds=30)
    assert [visiting.post(student, assigned, {"main:text": text}).status_code for text in "abcd"][-2:] == [302, 429]

    later(seconds=31)
    timed_drafts.submit_expired()

    assert Submission.objects.first().answer == {"main": {"text": "d"}}


def test_a_backlog_in_practice_stops_practice_alone(school, api, assign, predict, three_waiting):
    waiting = [predict() for _ in range(3)]
    assigned = get(api, path_of(assign(school.code)))["variant"]

    assert refusal(submit(api, waiting[0].variant_id)) == (429, "too_fast")
    assert submit(api, assigned, answer={"main": {"files": {"main.js": ""}}}).status_code == 201
    grade(waiting[0])
    assert submit(api, waiting[0].variant_id).status_code == 201


def test_no_backlog_refuses_an_answer_near_a_deadline(api, set_work, later, three_waiting):
    work = set_work(closes_at=timezone.now() + timedelta(days=2))
    variant = get(api, path_of(work.assigned.get()))["variant"]
    assert [submit(api, variant, text).status_code for text in "abcd"] == [201, 201, 201, 429]

    later(hours=23, minutes=31)
    assert submit(api, variant, "before it is due").status_code == 201
    later(hours=1)
    assert submit(api, variant, "late").status_code == 429
    later(hours=23)
    assert submit(api, variant, "before it closes").status_code == 201
