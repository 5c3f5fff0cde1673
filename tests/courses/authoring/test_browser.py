"""An instructor's path in Chromium, against `looplab serve` and its real workers."""

import pytest
from playwright.sync_api import expect

from tests.authoring_samples import RACE
from tests.browsing import errors_on, page_faults, sign_in, write_code


@pytest.fixture
def page(browser, site):
    """The instructor, at the form for a new exercise."""
    with browser.new_context(base_url=site.url) as context:
        page = context.new_page()
        errors = errors_on(page)
        sign_in(page, "instructor", site)
        page.get_by_role("link", name="Authoring").click()
        page.get_by_role("link", name="New exercise").click()
        page.get_by_label("Topic").fill("races")
        yield page
    assert errors == []


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def verdict(page):
    return page.locator("#check .verdict h2")


def test_a_pasted_program_is_checked_mended_and_published(page):
    write_code(page, RACE)
    page.get_by_label("Title").fill("Who wins")
    press(page, "Create draft")
    expect(verdict(page)).to_have_text("Ready to publish")
    expect(page.locator(".outcome-list .status")).to_have_text(["Most likely", "Rare"])
    expect(page.locator(".student-view")).to_contain_text("What does it print?")
    assert page_faults(page) == []

    page.get_by_label("Title").fill("Who wins?")
    expect(page.get_by_role("button", name="Publish")).to_be_disabled()
    page.get_by_role("link", name="Files").click()
    expect(page.locator("h1")).to_have_text("Who wins?")
    page.locator(".cm-content").first.click()
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.insert_text("corse: 2")
    page.keyboard.press("ControlOrMeta+s")
    expect(page.locator(".cm-line.faulty")).to_have_text("corse: 2")
    expect(page.locator(".problems")).to_contain_text("Did you mean `cores`?")
    assert page_faults(page) == []

    page.keyboard.press("ControlOrMeta+z")
    press(page, "Save and check")
    press(page, "Publish")
    page.get_by_role("link", name="Try it as a student").click()
    page.get_by_label("What does it print?").fill("sync\ntick\nimmediate\ntimeout")
    press(page, "Submit")
    expect(page.locator(".verdict h2")).to_contain_text("Correct")


def test_a_quiz_is_made_with_no_yaml(page):
    page.get_by_label("Quiz").check()
    page.get_by_label("Title").fill("Phases")
    press(page, "Create draft")
    question = page.get_by_role("group", name="Single choice")
    expect(question.locator("[data-key=ask] .field-problem")).to_have_text("This field is required.")

    question.get_by_label("Question").fill("Where does setImmediate run?")
    press(page, "Add: Option")
    options = question.get_by_role("group", name="Option", exact=True)
    options.first.get_by_role("button", name="Remove").click()
    for option, text in zip(options.all(), ["poll", "check"], strict=True):
        option.get_by_label("Text").fill(text)
        option.get_by_label("Reason").fill(f"Because: {text}")
    options.last.get_by_label("This is right").check()
    press(page, "Save and check")

    expect(verdict(page)).to_have_text("Ready to publish")
    expect(page.locator(".right-answer dd")).to_have_text(["check"])
    assert page_faults(page) == []
