"""The page of tokens, and the rate limit, in Chromium."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browsing import errors_on, page_faults, sign_in
from tests.courses.api import live
from tests.live_site import PREDICTION


@pytest.fixture(scope="module")
def page(browser, site):
    site.add_user("hasty")
    with browser.new_context(base_url=site.url, viewport={"width": 375, "height": 800}) as context:
        sign_in(page := context.new_page(), "hasty", site)
        yield page


def make_token(page, name):
    page.get_by_role("button", name="Account of").click()
    page.get_by_role("link", name="API tokens").click()
    page.get_by_label("Name, such as").fill(name)
    page.get_by_role("button", name="Make a token").click()
    return page.get_by_label("It will not be shown again").input_value()


def test_a_token_is_made_and_revoked(page, site):
    errors = errors_on(page)
    caller = SimpleNamespace(url=site.url.rstrip("/"), student=make_token(page, "Laptop" * 16))
    assert (page_faults(page), live.call(caller, "/courses")[0]) == ([], 200)

    page.get_by_role("button", name="Revoke").click()

    expect(page.get_by_role("status")).to_contain_text("is revoked")
    assert (errors, live.call(caller, "/courses")[0]) == ([], 401)


def test_an_answer_that_comes_too_fast_stays_in_the_form(page, site):
    page.goto(PREDICTION)
    site.python(
        "from courses.pacing import RATE; variant = Variant.objects.get(student__username='hasty');"
        "row = dict(student=variant.student, version=variant.version, variant=variant, answer={}, state='failed');"
        "Submission.objects.bulk_create(Submission(**row) for _ in range(RATE.most))"
    )

    page.get_by_label("What does it print?").fill("my answer")
    page.get_by_role("button", name="Submit").click()

    expect(page.get_by_role("alert")).to_contain_text("times a minute. Try again in")
    expect(page.get_by_label("What does it print?")).to_have_value("my answer")
