"""From a new course to its first student, in Chromium."""

import pytest
from playwright.sync_api import expect

from courses.models import User
from tests.browsing import errors_on, page_faults
from tests.courses.roster.steps import PASSWORD
from tests.live_site import PROJECT

pytestmark = pytest.mark.usefixtures("database_beside_playwright")


def test_an_instructor_imports_a_class_and_a_student_joins_by_their_link(browser, live_server):
    User.objects.create_user("instructor", password=PASSWORD, can_create_courses=True)
    teacher = browser.new_page(base_url=live_server.url)
    student = browser.new_page(viewport={"width": 360, "height": 740}, color_scheme="dark")
    errors = [errors_on(teacher), errors_on(student)]

    def press(page, name, role="button"):
        page.get_by_role(role, name=name).click()
        page.wait_for_load_state()

    teacher.goto("/")
    teacher.get_by_label("Username").fill("instructor")
    teacher.get_by_label("Password").fill(PASSWORD)
    press(teacher, "Sign in")
    press(teacher, "Account of instructor")
    press(teacher, "New course", "link")
    teacher.get_by_label("Name").fill("Web backends")
    teacher.get_by_label("Time zone").select_option("Europe/Berlin")
    press(teacher, "Create course")
    press(teacher, "Add students", "link")
    teacher.get_by_label("Roster file").set_input_files(PROJECT / "tests/rosters/canvas-gradebook.csv")
    press(teacher, "Preview")
    expect(teacher.get_by_role("heading", name="2 to add")).to_be_visible()
    assert page_faults(teacher) == []
    press(teacher, "Import")
    expect(teacher.get_by_role("status")).to_have_text("2 added, 0 changed, 0 dropped.")
    assert page_faults(teacher) == []
    press(teacher, "Zoë Sample", "link")

    student.goto(teacher.get_by_label("One-time link").input_value())
    assert page_faults(student) == []
    student.get_by_label("Password", exact=True).fill(PASSWORD)
    student.get_by_label("Password again").fill(PASSWORD)
    press(student, "Create account and join")
    expect(student.get_by_role("heading", level=1)).to_have_text("Web backends")

    press(teacher, "Drop from the course")
    expect(teacher.get_by_role("button", name="Restore")).to_be_visible()
    assert errors == [[], []]
    assert student.reload().status == 404
