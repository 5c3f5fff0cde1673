"""From a site with no course of its own to exported grades, in Chromium, against `looplab serve` and its workers."""

import csv
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browsing import errors_on, page_faults, sign_in, write_code
from tests.courses.roster.steps import PASSWORD
from tests.courses.samples import PREDICTION
from tests.live_site import PROJECT


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, *names):
    for name in names:
        page.get_by_role("link", name=name).first.click()
        page.wait_for_load_state()


def start_course(teacher):
    press(teacher, "Account of lecturer")
    follow(teacher, "New course")
    teacher.get_by_label("Name").fill("Web backends")
    teacher.get_by_label("Time zone").select_option("Europe/Berlin")
    teacher.get_by_label("Start with").select_option("No exercises")
    press(teacher, "Create course")


def admit(teacher, student):
    follow(teacher, "Add students")
    teacher.get_by_label("Roster file").set_input_files(PROJECT / "tests/rosters/canvas-gradebook.csv")
    press(teacher, "Preview")
    press(teacher, "Import")
    follow(teacher, "Zoë Sample")
    student.goto(teacher.get_by_label("One-time link").input_value())
    student.get_by_label("Password", exact=True).fill(PASSWORD)
    student.get_by_label("Password again").fill(PASSWORD)
    press(student, "Create account and join")


def set_work(teacher):
    follow(teacher, "Authoring", "New exercise")
    teacher.get_by_label("Title").fill("Tick or sync")
    teacher.get_by_label("Topic").fill("queues")
    write_code(teacher, PREDICTION["main.js"])
    press(teacher, "Create draft")
    press(teacher, "Publish")
    expect(teacher.get_by_role("link", name="Try it as a student")).to_be_visible()
    follow(teacher, "Assignments", "New assignment")
    teacher.get_by_label("Title").fill("Week 1")
    teacher.get_by_role("checkbox", name="Tick or sync").check()
    teacher.get_by_label("Points for Tick or sync").fill("10")
    teacher.get_by_label("Due", exact=True).fill(f"{datetime.now(UTC) + timedelta(days=7):%Y-%m-%d}T17:00")
    press(teacher, "Save")
    expect(teacher.get_by_role("heading", level=1)).to_have_text("Week 1")


def answer_and_object(student):
    student.reload()
    follow(student, "Tick or sync")
    student.get_by_label("What does it print?").fill("tick\nsync")
    press(student, "Submit")
    follow(student, "Report a problem")
    student.get_by_label("What went wrong?").fill("My Node printed the tick first.")
    press(student, "Send report")
    expect(student.locator(".thread")).to_contain_text("waiting for a reply")
    assert page_faults(student) == []


def settle(teacher):
    follow(teacher, "Disputes", "Tick or sync")
    expect(teacher.locator("loop-viewer")).to_be_visible()
    teacher.get_by_label("Override this student").check()
    teacher.get_by_label("Score for an override").fill("75")
    teacher.get_by_label("Reply to the student").fill("Ticks wait for the script.")
    press(teacher, "Send reply")
    expect(teacher.locator(".thread")).to_contain_text("set to 75%")


def regrade(teacher):
    follow(teacher, "Gradebook", "Regrade")
    teacher.get_by_label("Exercise").select_option(index=1)
    teacher.get_by_label("Why").fill("To be sure")
    press(teacher, "Start a dry run")
    expect(teacher.get_by_text("0 of 1 answer would get a new verdict")).to_be_visible()
    press(teacher, "Apply")
    expect(teacher.get_by_role("heading", name="Applied", exact=True)).to_be_visible()


def export(teacher):
    follow(teacher, "Gradebook")
    assert page_faults(teacher) == []
    follow(teacher, "Export")
    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="Canvas").click()
    return list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))


def test_an_instructor_goes_from_no_course_to_exported_grades(browser, site):
    site.add_user("lecturer")
    site.run("manage", "allow_courses", "lecturer")
    teacher = browser.new_page(base_url=site.url)
    student = browser.new_page(viewport={"width": 360, "height": 740}, color_scheme="dark")
    errors = [errors_on(teacher), errors_on(student)]
    sign_in(teacher, "lecturer", site)

    start_course(teacher)
    admit(teacher, student)
    set_work(teacher)
    answer_and_object(student)
    settle(teacher)
    regrade(teacher)

    student.reload()
    expect(student.locator(".thread")).to_contain_text("Ticks wait for the script.")
    follow(student, "Home")
    expect(student.locator(".due")).to_contain_text("Set by staff: 75%")
    assert export(teacher) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 1"],
        ["Points Possible", "", "", "", "", "10"],
        ["Second O'Example", "5502", "00418", "second@example.edu", "Lab B", ""],
        ["Zoë Sample", "5501", "00417", "zoe@example.edu", "Lab A", "7.5"],
    ]
    assert errors == [[], []]
