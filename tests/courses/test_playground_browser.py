"""The playground in Chromium, against `looplab serve` and its real workers."""

import re

import pytest
from django.template.loader import render_to_string
from playwright.sync_api import expect

from courses.viewer.document import likely_outcome, viewer_document
from simulator import Program
from tests.browsing import errors_on, page_faults, sign_in, write_code


@pytest.fixture
def page(browser, site):
    page = browser.new_page(base_url=site.url, reduced_motion="reduce")
    page.errors = errors_on(page)
    sign_in(page, "student", site)
    yield page
    page.close()
    assert page.errors == []


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def output(page):
    return page.locator(".console samp")


def test_a_student_writes_two_modules_runs_them_and_shares_the_link(page, browser, site):
    page.get_by_role("link", name="Playground").click()
    click(page, "Next output")
    expect(output(page)).to_have_text(["start"])

    write_code(page, "import { word } from './words.js'; console.log(await word);")
    page.once("dialog", lambda dialog: dialog.accept("word.js"))
    click(page, "New file")
    page.keyboard.insert_text("export const word = '<b>hello</b>';")
    page.get_by_label("Modules").select_option(label="ES modules")
    click(page, "Run")
    expect(page.locator(".caveat")).to_contain_text("words.js")

    page.once("dialog", lambda dialog: dialog.accept("words.js"))
    click(page, "Rename")
    page.keyboard.press("Control+Enter")
    expect(output(page)).to_have_text(["<b>hello</b>"])
    expect(page.locator("#progress")).to_contain_text("1 line of output")

    click(page, "Share")
    expect(page.locator("#link-text")).to_be_focused()
    other = browser.new_page(base_url=site.url)
    sign_in(other, "instructor", site)
    other.goto(page.locator("#link-text").input_value())
    click(other, "Next output")
    expect(output(other)).to_have_text(["<b>hello</b>"])
    other.close()

    page.reload()
    expect(page.locator(".bench .tabs button")).to_have_text(["main.js", "words.js"])


def test_two_pool_sizes_are_compared_on_one_axis(page):
    page.goto("/playground/")
    write_code(page, "for (let i = 0; i < 8; i++) require('crypto').pbkdf2('a', 'b', 2e5, 64, 'sha512', () => {});")
    page.get_by_label("Cores").fill("8")
    click(page, "Compare two")
    page.get_by_role("group", name="Program B").get_by_label("Pool size").fill("8")

    click(page, "Run")

    waits = page.get_by_role("row", name="Longest wait for a pool thread").get_by_role("cell")
    expect(waits.last).to_have_text("0 ms")
    expect(waits.first).not_to_have_text("0 ms")
    first, second = (axis.inner_text() for axis in page.locator(".axis").all())
    assert first == second
    assert [viewer.locator(".bar.waiting").count() for viewer in page.locator("loop-viewer").all()] == [4, 0]


def test_code_outlives_a_refusal_a_lost_connection_and_a_sign_out(page, site):
    page.goto("/playground/")
    expect(page.locator(".narration")).to_be_visible()
    problem = page.get_by_role("alert")

    write_code(page, "//" + "x" * 70_000)
    click(page, "Run")
    expect(problem).to_contain_text("64 KB")

    write_code(page, "console.log('kept'); while (true);")
    page.context.set_offline(True)
    click(page, "Run")
    expect(problem).to_contain_text("cannot be reached")
    page.context.set_offline(False)

    session = page.context.cookies()
    page.context.clear_cookies(name="looplab_session")
    click(page, "Run")
    expect(problem).to_contain_text("signed out")

    page.context.add_cookies(session)
    click(page, "Run")
    expect(output(page)).to_have_text(["kept"])
    expect(page.locator(".caveat")).to_contain_text("line 1")
    expect(problem).to_be_hidden()
    page.errors[:] = [error for error in page.errors if not error.startswith("Failed to load resource")]


def test_the_include_works_when_htmx_swaps_it_into_a_page(page):
    program = Program({"main.js": "console.log('</script>');"})
    document = viewer_document(program, likely_outcome(program), step=2, cut=True, answer=["x"])
    fragment = render_to_string("courses/parts/viewer.html", {"document": document})
    page.goto("/courses/node/exercises/now-or-later/")

    page.evaluate("(fragment) => htmx.swap('#result', fragment, { swapStyle: 'innerHTML' })", fragment)

    expect(output(page)).to_have_text(["</script>", "x"])


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 375)])
def test_the_page_fits_the_screen_and_passes_axe(page, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})

    for example in ("race", "clone-or-transfer"):
        page.goto(f"/playground/?example={example}")
        expect(page.locator("#progress")).to_contain_text("Ran")
        assert page_faults(page) == []


def test_two_servers_are_compared_on_the_requests_that_a_student_types(page):
    page.goto("/playground/?example=block-or-piscina")
    pings = page.get_by_role("row", name="Slowest answer to /ping").get_by_role("cell")
    expect(pings).to_have_text([re.compile(r"^5\d\d\sms"), re.compile(r"^\d(\.\d+)?\sms")], timeout=20_000)
    assert page_faults(page) == []

    page.get_by_label("One to a line").first.fill("10ms /new")
    click(page, "Run")
    expect(page.get_by_role("row", name="Slowest answer to /new")).to_be_visible(timeout=20_000)
