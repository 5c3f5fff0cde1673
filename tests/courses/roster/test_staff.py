import pytest
from django.core.management import call_command

from courses.models import Course, Enrolment, User
from tests.courses.roster.steps import ROSTER, act, edit, link_of, sign_up

SETTINGS = "/courses/js/settings/"
TUTOR = {"name": "Sample Tutor", "email": "tutor@example.edu", "role": "instructor"}


def test_of_the_first_accounts_the_instructor_may_create_courses(db, monkeypatch):
    monkeypatch.setattr("courses.publishing.load_folder", lambda *arguments: None)

    call_command("prepare")

    assert User.objects.get(can_create_courses=True).username == "instructor"


def test_only_those_granted_it_create_courses(school, teacher):
    def create(title):
        return teacher.post("/new-course/", {"title": title, "time_zone": "Europe/Berlin"})

    assert create("JS").status_code == 404
    call_command("allow_courses", "instructor")
    assert [create(title).url for title in ("JS", "示例")] == ["/courses/js-2/roster/", "/courses/course/roster/"]
    assert school.instructor.enrolments.get(course__slug="js-2", role="instructor").course.time_zone == "Europe/Berlin"
    call_command("allow_courses", "instructor", "--revoke")
    assert create("JS").status_code == 404


def test_a_course_is_renamed_and_takes_only_a_real_time_zone(teacher):
    assert "valid choice" in teacher.post(SETTINGS, {"title": "Backends", "time_zone": "Mars/Olympus"}).text
    teacher.post(SETTINGS, {"title": "Backends", "time_zone": "Asia/Tokyo"})

    assert Course.objects.values_list("title", "time_zone").get(slug="js") == ("Backends", "Asia/Tokyo")


def test_sections_are_added_renamed_and_deleted_without_their_students(school, teacher, invited):
    def send(**fields):
        return teacher.post(f"{SETTINGS}section/", fields, follow=True)

    send(name="Lab B")
    assert "already a section" in send(section=invited.section_id, name="Lab B").text
    send(section=invited.section_id, name="Lab C")
    assert [each.name for each in school.course.sections.all()] == ["Lab B", "Lab C"]
    send(section=invited.section_id, delete="")
    assert Enrolment.objects.get(pk=invited.pk).section is None


def test_staff_are_invited_and_the_last_instructor_cannot_leave(school, teacher):
    own = school.instructor.enrolments.get()
    teacher.post("/courses/js/staff/", TUTOR)
    assert "needs an instructor" in act(teacher, own, "drop").text
    assert "needs an instructor" in edit(teacher, own, role="assistant").text

    tutor = sign_up(link_of(teacher, Enrolment.objects.get(email=TUTOR["email"]))).client
    act(tutor, own, "drop")
    assert teacher.get(ROSTER).status_code == 404
    act(tutor, own, "restore")
    assert teacher.get(ROSTER).status_code == 200


def test_inviting_staff_never_promotes_a_student_with_that_address(school, teacher):
    school.student.enrolments.update(email=TUTOR["email"])

    assert "already has that address" in teacher.post("/courses/js/staff/", TUTOR).text
    assert not school.student.enrolments.get().is_staff


def test_an_assistant_hands_out_students_links_but_not_those_of_staff(teacher, assistant, invited):
    teacher.post("/courses/js/staff/", TUTOR)

    assert link_of(assistant, invited)
    assert link_of(assistant, Enrolment.objects.get(email=TUTOR["email"])) is None
    assert assistant.get(f"{ROSTER}links.csv").text.count("/invitation/") == 1


@pytest.mark.parametrize(
    "path",
    [
        "settings/",
        "settings/section/",
        "staff/",
        "roster/admission/",
        "roster/import/",
        "roster/{}/",
        "roster/{}/act/",
        "roster/{}/erase/",
    ],
)
def test_only_the_courses_instructor_changes_it(school, assistant, student, signed_in, invited, path):
    url = f"/courses/js/{path.format(invited.pk)}"

    assert {client.post(url).status_code for client in (assistant, student, signed_in(school.outsider))} == {404}


def test_people_and_sections_cannot_be_reached_through_another_course(school, signed_in, invited):
    outsider, person = signed_in(school.outsider), f"/courses/other/roster/{invited.pk}/"

    assert outsider.get(person).status_code == outsider.get(f"{person}data.json").status_code == 404
    assert outsider.post(f"{person}act/", {"action": "drop"}).status_code == 404
    assert outsider.post(f"{person}erase/", {"sure": "on"}).status_code == 404
    assert outsider.post("/courses/other/settings/section/", {"section": invited.section_id}).status_code == 404
    assert "Zoë" not in outsider.get("/courses/other/roster/", {"section": invited.section_id}).text
