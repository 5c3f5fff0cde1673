import pytest
from django.test import Client

from courses.models import User
from courses.roster import joining
from tests.courses.roster.steps import ROSTER, act, sign_up

NEWCOMER = {"name": "New Sample", "email": "New@example.edu"}


@pytest.fixture
def link(school, teacher):
    teacher.post(f"{ROSTER}admission/", {"action": "open"})
    school.course.refresh_from_db()
    return teacher.get(ROSTER).context["join_link"]


def visitor():
    (client := Client()).get("/join/")
    return lambda code: client.post("/join/", {"code": code})


def test_a_typed_code_leads_to_an_account_in_the_course(school, link):
    code = school.course.join_code

    joined = sign_up(visitor()(f" {code[:5].lower()}-{code[5:]}").url, **NEWCOMER)

    assert joined.client.get(joined.url).status_code == 200
    assert school.course.enrolments.get(email="new@example.edu").role == "student"


def test_someone_with_an_account_joins_once_but_not_after_being_dropped(school, teacher, link, signed_in):
    client = signed_in(school.outsider)
    assert client.post(link, NEWCOMER).url == client.post(link, NEWCOMER).url == "/courses/js/"

    act(teacher, school.course.enrolments.get(user=school.outsider), "drop")

    assert "You were dropped" in client.post(link, NEWCOMER).text


def test_typing_a_listed_students_address_does_not_give_their_place(link, invited):
    assert "already on the roster" in sign_up(link, name="Anyone", email=invited.email).text
    assert not User.objects.filter(username="zoe").exists()


@pytest.mark.parametrize("action", ["open", "close"])
def test_replacing_or_closing_ends_the_code_and_the_link(school, teacher, link, action):
    teacher.post(f"{ROSTER}admission/", {"action": action})

    assert sign_up(link, **NEWCOMER).status_code == 404
    assert all("No course has that code" in visitor()(code).text for code in (school.course.join_code, "-"))


def test_guessing_stops_the_guesser_and_not_the_class_behind_the_same_address(school, link, monkeypatch):
    monkeypatch.setattr(joining, "WRONG_PER_ADDRESS", 11)
    guesser, code = visitor(), school.course.join_code

    assert [guesser("guess").status_code for _ in range(12)] == [200] * 10 + [429] * 2
    assert guesser(code).status_code == 429
    assert {visitor()(code).status_code for _ in range(12)} == {302}

    visitor()("guess")
    assert visitor()(code).status_code == 429
    assert sign_up(link, **NEWCOMER).status_code == 302


def test_tries_at_joining_stop_one_browser_long_before_its_address(link, monkeypatch):
    monkeypatch.setattr(joining, "JOINS_PER_ADDRESS", 21)
    (prober := Client()).get(link)

    assert [prober.post(link, NEWCOMER).status_code for _ in range(22)] == [200] * 20 + [429] * 2
    assert sign_up(link, **NEWCOMER).status_code == 302

    refused = Client().post(link, NEWCOMER)
    assert refused.status_code == 429
    assert NEWCOMER["name"] in refused.text
