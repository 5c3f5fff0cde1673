from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from courses import sign_in_links, signing_in
from courses.models import User

pytestmark = pytest.mark.django_db


def password_from(*command):
    output = StringIO()
    call_command(*command, stdout=output)
    return output.getvalue().split()[-1]


def sign_in(name, password):
    """A signed-in client, or None."""
    client = Client()
    return (
        client if client.post("/account/sign-in/", {"login": name, "password": password}).status_code == 302 else None
    )


def test_a_new_user_signs_in_with_the_printed_password_and_lands_in_the_course():
    client = sign_in("ADA", password_from("add_user", "Ada"))

    assert client.get("/").url == "/courses/node/"
    assert User.objects.get().password.startswith("argon2$argon2id$v=19$m=19456,t=2,p=1$")


@pytest.mark.parametrize(("name", "reason"), [("ADA", "already exists"), ("a b", "valid username"), ("", "blank")])
def test_a_bad_name_is_refused_with_the_reason(name, reason):
    password_from("add_user", "ada")

    with pytest.raises(CommandError, match=reason):
        call_command("add_user", name)


def test_a_reset_replaces_the_password_and_ends_sessions():
    old = password_from("add_user", "ada")
    session = sign_in("ada", old)

    new = password_from("reset_password", "ada")

    assert session.get("/").url.startswith("/account/sign-in/")
    assert not sign_in("ada", old)
    assert sign_in("ada", new)


def test_an_address_that_guesses_gets_fewer_tries_and_its_class_still_signs_in(monkeypatch):
    monkeypatch.setattr(signing_in, "WRONG_PER_ADDRESS", 2)
    passwords = {name: password_from("add_user", name) for name in ("ada", "bob")}
    assert not any(sign_in(name, "guess") for name in ("x", "y", "ada", "ADA", "ada", "bob"))

    assert not sign_in("ada", passwords["ada"])
    assert sign_in("bob", passwords["bob"])
    form = {"login": "ada", "password": passwords["ada"]}
    assert Client(REMOTE_ADDR="192.0.2.7").post("/account/sign-in/", form).status_code == 302

    monkeypatch.setattr(User, "set_password", lambda *_: pytest.fail("A made-up name cost a hash."))
    assert "not correct" in Client().post("/account/sign-in/", form | {"login": "z"}).text


def test_resetting_an_unknown_account_says_so():
    with pytest.raises(CommandError, match="no account named 'nobody'"):
        call_command("reset_password", "nobody")


def test_a_user_changes_their_password_but_not_to_a_common_one():
    old = password_from("add_user", "ada")
    client = sign_in("ada", old)

    def change(new):
        return client.post("/account/password/", {"oldpassword": old, "password1": new, "password2": new})

    assert "too common" in change("password1").text
    change("six phases in a turn")
    assert sign_in("ada", "six phases in a turn")


def test_guessing_locks_one_account_and_not_the_class_behind_the_same_address():
    passwords = {name: password_from("add_user", name) for name in ("ada", "bob")}

    for _ in range(40):
        sign_in("ada", "guess")

    assert not sign_in("ada", passwords["ada"])
    assert sign_in("bob", passwords["bob"])


def test_an_account_without_a_password_is_asked_to_set_one(signed_in):
    client = signed_in(User.objects.create_user("ada"))

    page = client.get("/account/password/", follow=True)
    client.post(page.wsgi_request.path, {"password1": "six phases in a turn", "password2": "six phases in a turn"})

    assert "Set a password" in page.text
    assert sign_in("ada", "six phases in a turn")


def test_a_sign_in_link_opens_the_first_exercise_and_works_once(school, client):
    link = sign_in_links.path_for(school.student)

    assert "Tick or sync</h1>" in client.get(link, follow=True).text
    assert client.get(link).url == "/"
    assert "has been used" in Client().get(link, follow=True).text


def test_a_sign_in_link_is_for_one_active_account_and_expires(school, settings):
    token = sign_in_links.path_for(school.student).split("/")[-2]
    assert not sign_in_links.redeem(school.instructor.pk, token)

    User.objects.update(is_active=False)
    assert not sign_in_links.redeem(school.student.pk, token)

    User.objects.update(is_active=True)
    settings.PASSWORD_RESET_TIMEOUT = -1
    assert not sign_in_links.redeem(school.student.pk, token)
