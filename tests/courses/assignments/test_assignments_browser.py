"""From a new exam to its draft being submitted, in Chromium."""

from datetime import timedelta

import pytest
from django.db.models import F
from playwright.sync_api import expect

from courses.assignments import timed_drafts
from courses.models import Sitting, Submission
from tests.browsing import errors_on, page_faults

pytestmark = pytest.mark.usefixtures("database_beside_playwright")


def test_an_instructor_sets_an_exam_and_a_students_draft_is_submitted(browser, live_server, school, signed_in):
    def page_of(user, **options):
        page = browser.new_page(base_url=live_server.url, **options)
        cookies = signed_in(user).cookies.values()
        page.context.add_cookies([{"name": each.key, "value": each.value, "url": live_server.url} for each in cookies])
        return page

    def press(page, name, role="button"):
        page.get_by_role(role, name=name).click()
        page.wait_for_load_state()

    teacher, student = page_of(school.instructor), page_of(school.student, viewport={"width": 360, "height": 740})
    errors = [errors_on(teacher), errors_on(student)]
    teacher.goto("/courses/js/schedule/")
    press(teacher, "New exam", "link")
    teacher.get_by_label("Title").fill("Final")
    teacher.get_by_role("checkbox", name="Tick or sync").check()
    teacher.get_by_label("Opens", exact=True).fill("2020-01-01T09:00")
    teacher.get_by_label("Due", exact=True).fill("2099-01-01T09:00")
    assert page_faults(teacher) == []
    press(teacher, "Save")

    student.goto("/courses/js/assignments/final/")
    student.get_by_label("Access code").fill(teacher.locator(".join-code").inner_text())
    press(student, "Start")
    press(student, "Tick or sync", "link")
    expect(student.get_by_role("timer")).to_contain_text("59:")
    other_device = page_of(school.student)
    other_device.goto(student.url)
    for page, answer in ((student, "tick"), (other_device, "sync\ntick")):
        page.get_by_role("textbox").fill(answer)
        expect(page.get_by_text("Draft saved on the server")).to_be_visible()
    assert page_faults(student) == []

    Sitting.objects.update(started_at=F("started_at") - timedelta(minutes=59, seconds=58))
    student.reload()
    expect(student.get_by_role("textbox")).to_have_value("sync\ntick")
    expect(student.get_by_text("Your time is up")).to_be_visible()
    timed_drafts.submit_expired()

    assert Submission.objects.get().answer["main"]["text"] == "sync\ntick"
    assert errors == [[], []]
