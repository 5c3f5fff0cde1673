import re

import pytest
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.test import Client

from courses import tokens
from courses.models import Token, User
from courses.roster import personal_data
from tests.courses.api.calling import API, get, refusal, submit, with_token

PAGE = "/account/tokens/"


def bearer(secret):
    return Client(headers={"Authorization": f"Bearer {secret}"})


def works(client):
    return client.get(f"{API}/courses").status_code == 200


def made_on_the_page(client, name="Laptop"):
    return re.search(r"looplab_\w{48}", client.post(PAGE, {"name": name}).text)[0]


def test_a_token_is_shown_once_and_stored_nowhere(school, student):
    assert PAGE in student.get("/courses/js/").text

    secret = made_on_the_page(student, "<Laptop>")

    page = student.get(PAGE)
    assert [text in page.text for text in ("&lt;Laptop&gt;", "Never used", secret)] == [True, True, False]
    assert "no-store" in page["Cache-Control"]
    kept = [list(Token.objects.values()), [each.get_decoded() for each in Session.objects.all()], student.cookies]
    assert secret[8:] not in f"{kept}{personal_data.export(school.student)}"
    assert works(bearer(secret))
    assert "Last used" in student.get(PAGE).text


def test_revoking_ends_that_token_alone(student):
    first, second = (bearer(made_on_the_page(student, name)) for name in "ab")

    student.post(f"{PAGE}{Token.objects.get(name='a').pk}/revoke/")

    assert (works(first), works(second)) == (False, True)


def test_names_are_distinct_and_tokens_are_few(student, monkeypatch):
    monkeypatch.setattr(tokens, "PER_USER", 2)

    statuses = [student.post(PAGE, {"name": name}).status_code for name in ("a", "a", "", "\0", "n" * 101, "b", "c")]

    assert statuses == [200, 422, 422, 422, 422, 200, 422]


def test_last_use_moves_on_but_not_at_every_request(api, later):
    def used():
        get(api, "/courses")
        return Token.objects.get().used_at

    first = used()
    assert used() == first
    later(minutes=2)
    assert used() > first


def test_a_password_reset_ends_the_users_tokens(school, api):
    classmate = with_token(school.classmate)

    call_command("reset_password", "student")

    assert (works(api), works(classmate)) == (False, True)


def test_signing_in_keeps_them_and_changing_the_password_does_not(school, api, settings):
    settings.PASSWORD_HASHERS = [*settings.PASSWORD_HASHERS, "django.contrib.auth.hashers.MD5PasswordHasher"]
    User.objects.update(password=make_password("old", hasher="md5"))
    browser = Client()

    browser.post("/account/sign-in/", {"login": "student", "password": "old"})
    assert User.objects.get(username="student").password.startswith("argon2")
    assert works(api)

    browser.post("/account/password/", {"oldpassword": "old", "password1": "q7!vmz0pw", "password2": "q7!vmz0pw"})
    assert not works(api)


def test_deactivation_ends_them_for_good(school, api):
    User.objects.update(is_active=False)
    assert not works(api)

    for school.student.is_active in (False, True):
        school.student.save()
    assert not works(api)


def test_they_are_exported_and_erased_with_the_rest(school, api, predict):
    submit(api, predict().variant_id, key="my-key")

    assert all(text in personal_data.export(school.student) for text in ("courses.token", "my-key"))
    personal_data.erase_from_course(school.student.enrolments.get())
    assert not Token.objects.exists()


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer looplab_0", "Basic abc", "Bearer \0\xff"])
def test_a_cookie_is_no_token(student, header):
    response = student.get(f"{API}/courses", headers={"Authorization": header})

    assert (refusal(response), response["WWW-Authenticate"]) == ((401, "unauthorized"), "Bearer")


def test_a_token_opens_no_page(api):
    assert api.get(PAGE).status_code == api.get("/courses/js/").status_code == 302


def test_staff_who_view_as_a_student_get_their_own_token_and_view(school, teacher):
    teacher.post(f"/courses/js/roster/{school.student.enrolments.get().pk}/view-as/")

    reply = teacher.get(f"{API}/courses", headers={"Authorization": f"Bearer {made_on_the_page(teacher)}"})

    assert (Token.objects.get().user, reply.json()["items"][0]["role"]) == (school.instructor, "instructor")
