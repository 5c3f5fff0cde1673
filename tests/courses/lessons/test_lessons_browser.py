import pytest
from playwright.sync_api import expect

from courses.lessons.units import units
from tests.browsing import errors_on, page_faults, sign_in


@pytest.fixture(scope="module")
def page(browser, site):
    page = browser.new_context(base_url=site.url, viewport={"width": 360, "height": 740}).new_page()
    sign_in(page, "student", site)
    return page


@pytest.mark.parametrize("unit", units().values(), ids=units())
def test_a_lesson_fits_a_phone_and_its_example_opens_in_the_viewer(page, unit):
    errors, lesson = errors_on(page), f"/courses/node/lessons/{unit.slug}/"
    page.goto(lesson)
    assert page_faults(page) == []

    page.get_by_role("link", name="Open in the viewer").first.click()
    expect(page.locator("#results .viewer").first).to_be_visible()
    page.get_by_role("link", name="Back to the lesson").click()

    expect(page).to_have_url(f"{lesson}#{unit.examples[0].slug}")
    assert errors == []
