"""A student's path in Chromium, against `looplab serve` and its real worker."""

import itertools
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

import simulator
from tests.browsing import page_faults, sign_in, write_code
from tests.live_site import CODE, PREDICTION, PREDICTION_FOLDER, SOLUTION, Site

NAMES = (f"learner{number}" for number in itertools.count())


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")).running() as site:
        yield site


@pytest.fixture
def open_page(browser, site):
    """Signs a new student in. Any script or CSP error on any page fails the test."""
    contexts, errors = [], []

    def open_page(**options):
        contexts.append(browser.new_context(base_url=site.url, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda entry: "Content Security Policy" in entry.text and errors.append(entry.text))
        page.name = next(NAMES)
        site.add_user(page.name)
        sign_in(page, page.name, site)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture(scope="module")
def right_lines():
    return simulator.simulate(simulator.Program.from_path(PREDICTION_FOLDER / "main.js")).stdout.splitlines()


def submit(page):
    page.get_by_role("button", name="Submit").click()


def predict(page, lines):
    page.get_by_label("What does it print?").fill("\n".join(lines))
    submit(page)


def verdict(page):
    return page.locator(".verdict h2")


def test_a_student_errs_learns_why_succeeds_and_finds_it_in_their_history(open_page, right_lines):
    page = open_page()
    page.get_by_role("link", name="Start", exact=True).click()
    page.wait_for_url(PREDICTION)
    page.evaluate("window.neverReloaded = true")

    predict(page, reversed(right_lines))
    expect(verdict(page)).to_have_text("Not yet")
    expect(page.locator(".first-wrong samp")).to_have_text(right_lines[-1])

    predict(page, right_lines)
    expect(verdict(page)).to_have_text("Correct")
    assert page.evaluate("window.neverReloaded")

    page.get_by_role("link", name="Exercises").click()
    expect(page.locator(".rows .status")).to_have_text(["Solved"])
    page.get_by_role("link", name="History").click()
    expect(page.locator(".rows .status")).to_have_text(["Correct", "Not yet"])
    page.locator(".rows a").last.click()
    expect(verdict(page)).to_have_text("Not yet")

    page.get_by_role("button", name="Account of").click()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()


def test_code_is_written_in_the_editor_and_an_endless_loop_harms_nothing(open_page):
    page = open_page()
    page.goto(CODE)

    write_code(page, "while (true) {}")
    page.keyboard.press("Control+Enter")
    expect(verdict(page)).to_have_text("Not yet")
    expect(page.locator(".verdict")).to_contain_text("line 1")

    write_code(page, SOLUTION)
    page.get_by_role("button", name="Start over").click()
    expect(page.locator("textarea")).not_to_have_value(SOLUTION)
    page.keyboard.press("ControlOrMeta+z")
    submit(page)
    expect(verdict(page)).to_have_text("Correct")


def test_code_can_be_submitted_without_javascript(open_page):
    page = open_page(java_script_enabled=False)
    page.goto(CODE)

    page.get_by_label("main.js").fill(SOLUTION)
    submit(page)

    expect(verdict(page)).to_have_text("Correct")


def test_an_answer_outlives_a_refusal_a_lost_connection_and_a_sign_out(open_page, site, right_lines):
    page = open_page()
    page.goto(PREDICTION)
    predict(page, ["x" * 200_000])
    expect(page.get_by_role("alert")).to_contain_text("128 KB")
    assert len(page.locator("textarea").input_value()) == 200_000

    page.context.set_offline(True)
    predict(page, right_lines)
    expect(page.locator("#trouble")).to_contain_text("cannot be reached")
    page.context.set_offline(False)

    page.context.clear_cookies(name="looplab_session")
    submit(page)
    expect(page.locator("#trouble")).to_contain_text("signed out")

    sign_in(page.context.new_page(), page.name, site)
    submit(page)
    expect(verdict(page)).to_have_text("Correct")
    expect(page.locator("#trouble")).to_be_hidden()


def test_a_stale_page_is_renewed_around_the_answer(open_page):
    page = open_page()
    page.goto(CODE)
    page.locator("[name=variant]").evaluate("field => field.value = 0")
    write_code(page, SOLUTION)

    submit(page)
    expect(page.get_by_role("alert")).to_contain_text("changed while you were working")
    expect(page.locator(".cm-editor")).to_be_visible()

    submit(page)
    expect(verdict(page)).to_have_text("Correct")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 375)])
def test_every_page_fits_the_screen_and_passes_axe(open_page, site, right_lines, scheme, width):
    page = open_page(color_scheme=scheme, viewport={"width": width, "height": 800})
    student = site.visitor(page.name)
    submissions = [
        student.post(PREDICTION, **{"main:text": "\n".join(right_lines)}),
        student.submit_code("console.log(1)"),
    ]
    assert [student.verdict(each) for each in submissions] == ["correct", "wrong"]

    def faults(path):
        page.goto(urljoin(site.url, path))
        return page_faults(page)

    paths = ["/", PREDICTION, CODE, *submissions, "/courses/node/history/", "/account/password/", "/missing/"]
    found = {path: faults(path) for path in paths}
    page.context.clear_cookies()
    found["sign-in"] = faults("/")
    assert {path: each for path, each in found.items() if each} == {}
