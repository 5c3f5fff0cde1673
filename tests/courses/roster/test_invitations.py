import pytest
from django.test import Client
from django.utils import timezone

from courses import sign_in_links
from courses.models import Course, Enrolment, Role, User
from courses.roster import invitations
from courses.roster.entries import RosterError
from tests.courses.roster.steps import PASSWORD, ROSTER, act, edit, import_roster, link_of, preview, sign_up


def test_a_link_survives_being_opened_and_makes_one_account(teacher, invited, client):
    link = link_of(teacher, invited)
    assert "Zoë Sample" in client.get(link).text

    joined = sign_up(link, "Zoe@example.edu")

    assert joined.client.get(joined.url).status_code == 200
    assert client.post("/account/sign-in/", {"login": "zoe@example.edu", "password": PASSWORD}).status_code == 302
    assert sign_up(link, "second").status_code == 404
    assert link_of(teacher, invited) is None
    assert "zoe@" not in teacher.get(f"{ROSTER}links.csv").text


def test_of_two_requests_with_one_link_the_second_is_refused(invited):
    first, second = invitations.pending().get(), invitations.pending().get()
    invitations.accept_as_new(first, User(username="first"))

    with pytest.raises(RosterError, match="just been used"):
        invitations.accept_as_new(second, User(username="second"))


@pytest.mark.parametrize(
    ("fields", "reason"),
    [({"username": "STUDENT"}, "taken"), ({"password": "password1"}, "too common"), ({"again": "x"}, "differ")],
)
def test_a_refused_form_leaves_the_link_unused(teacher, invited, fields, reason):
    link = link_of(teacher, invited)

    assert reason in sign_up(link, **fields).text
    assert sign_up(link).status_code == 302


@pytest.mark.parametrize(
    "end",
    [
        lambda teacher, person, settings: setattr(settings, "PASSWORD_RESET_TIMEOUT", -1),
        lambda teacher, person, settings: act(teacher, person, "withdraw"),
        lambda teacher, person, settings: teacher.post(f"{ROSTER}admission/", {"action": "withdraw"}),
        lambda teacher, person, settings: act(teacher, person, "drop"),
        lambda teacher, person, settings: Course.objects.update(archived_at=timezone.now()),
        lambda teacher, person, settings: edit(teacher, person, role="instructor"),
        lambda teacher, person, settings: edit(teacher, person, email="right@example.edu"),
        lambda teacher, person, settings: import_roster(teacher, "id,email\n00417,right@example.edu"),
    ],
    ids=[
        "expired",
        "withdrawn",
        "all withdrawn",
        "dropped",
        "archived",
        "promoted",
        "readdressed",
        "readdressed by import",
    ],
)
def test_a_link_stops_working(teacher, invited, settings, end):
    link = link_of(teacher, invited)

    end(teacher, invited, settings)

    assert sign_up(link).status_code == 404


def test_importing_anothers_student_neither_shows_nor_reaches_their_account(school, teacher, invited, signed_in):
    sign_up(link_of(teacher, invited), "zoe@example.edu")
    before = User.objects.values().get(username="zoe@example.edu")
    outsider = signed_in(school.outsider)

    assert "Zoë" not in preview(outsider, "zoe@example.edu", "other").text
    import_roster(outsider, "zoe@example.edu", "other")
    place = Enrolment.objects.get(course__slug="other", role=Role.STUDENT)
    taken = sign_up(link_of(outsider, place), "impostor").client

    assert taken.get("/courses/js/").status_code == 404
    assert User.objects.values().get(pk=before["id"]) == before


def test_the_token_of_an_invitation_signs_nobody_in_and_the_reverse(school, teacher, invited):
    token = link_of(teacher, invited).split("/")[-2]

    assert not sign_in_links.redeem(invited.user_id, token)
    assert not invitations.find(school.student.pk, sign_in_links.TOKENS.make_token(school.student))


def test_someone_with_an_account_takes_the_place_with_it(school, teacher, invited, signed_in):
    run = invited.user.playground_runs.create()

    signed_in(school.outsider).post(link_of(teacher, invited))

    assert school.outsider.enrolments.get(course=school.course).student_id == "00417"
    assert school.outsider.playground_runs.get() == run
    assert not User.objects.filter(pk=invited.user_id).exists()


def test_a_student_who_is_in_already_gains_the_rosters_details(school, teacher, invited, student):
    student.post(link_of(teacher, invited))

    assert school.course.enrolments.get(student_id="00417").user == school.student
    assert school.course.enrolments.count() == 3


def test_staff_or_another_listed_student_cannot_use_up_a_link_by_mistake(school, teacher, invited, student):
    link = link_of(teacher, invited)
    school.student.enrolments.update(student_id="00001")

    assert all("another place in this course" in client.post(link).text for client in (teacher, student))
    assert Client().get(link).status_code == 200
