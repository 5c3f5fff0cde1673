"""A student's paths in Chromium, against `looplab serve` and its real workers."""

import re
from contextlib import contextmanager
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

import simulator
from tests.browsing import errors_on, page_faults, sign_in, write_code
from tests.courses.samples import OF_EVERY_KIND
from tests.live_site import CODE, PREDICTION, PREDICTION_FOLDER, SOLUTION, Site

SET_UP = """
import grader
from courses import accounts, assigning, publishing
from tests.courses import samples

course = publishing.built_in_course()
for position, (slug, files) in enumerate([*samples.OF_EVERY_KIND.items(), ("set", samples.ORDERING)], 1000):
    row = course.exercises.create(slug=slug, unit="samples", position=position)
    publishing.publish(row, grader.Exercise.from_files(files))
assigning.assign(course, "Week 1", {"set": 1}, "2999-01-01 12:00Z", attempt_limit=2)
password = accounts.add_user("learner0", course, "student")
for number in range(1, 30):
    user = User.objects.create(username=f"learner{number}", password=User.objects.get(username="learner0").password)
    course.enrolments.create(user=user, role="student")
print(password)
"""
NAMES = iter([f"learner{number}" for number in range(30)])
IN_ORDER = ["sync", "tick", "promise", "immediate"]
PROMISE_FIRST = ["sync", "promise", "tick", "immediate"]


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")).running() as site:
        site.learners_password = site.python(SET_UP)
        yield site


@pytest.fixture
def new_page(browser, site):
    """Anything that a page writes to its console fails the test: script errors and CSP reports among them."""
    pages = []

    def new_page(**options):
        page = browser.new_context(base_url=site.url, reduced_motion="reduce", **options).new_page()
        page.errors = errors_on(page)
        pages.append(page)
        return page

    yield new_page
    for page in pages:
        page.context.close()
    assert [error for page in pages for error in page.errors] == []


@pytest.fixture
def open_page(new_page, site):
    """Signs a new student in, and opens a sample if one is named."""

    def open_page(sample=None, name=None, **options):
        page = new_page(**options)
        page.name = name or next(NAMES)
        site.passwords.setdefault(page.name, site.learners_password)
        sign_in(page, page.name, site)
        if sample:
            page.goto(f"/courses/node/exercises/{sample}/")
        return page

    return open_page


@contextmanager
def failed_requests(page):
    """Chromium and htmx log each request that fails, and here some are meant to."""
    yield
    page.errors[:] = [each for each in page.errors if not re.match("Failed to load|Response Status|htmx:", each)]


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


def pick(page, lines, how="click"):
    for line in lines:
        getattr(page.get_by_role("button", name=line, exact=True), how)()


def drag(page, source, target):
    source.hover()
    page.mouse.down()
    box = target.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 8, steps=8)
    expect(page.locator(".sortable-fallback")).to_be_attached()
    page.wait_for_timeout(150)  # a drag looks at what is under it every 50 ms
    page.mouse.up()


def placed(page):
    return page.locator(".order samp")


def said(page):
    return page.locator("#announcer")


def test_the_printed_link_opens_the_first_exercise_in_one_click(new_page, site):
    page = new_page()

    page.goto(site.link)

    expect(page).to_have_url(re.compile("/courses/node/exercises/.+"))
    expect(page.get_by_role("link", name="Read the lesson")).to_have_attribute("href", re.compile("/event-loop/$"))
    expect(page.get_by_role("button", name="Submit")).to_be_visible()


def test_a_student_errs_learns_why_succeeds_and_finds_it_in_their_history(open_page, right_lines):
    page = open_page()
    page.get_by_role("link", name="Start", exact=True).click()
    page.get_by_role("link", name="Next: ").click()
    page.get_by_role("link", name="Start the exercises").click()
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
    with failed_requests(page):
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


def test_a_draft_outlives_a_reload_and_an_expired_login_and_is_its_owners_alone(open_page, site):
    page = open_page("two-files")
    url = page.url
    page.context.set_offline(True)
    write_code(page, "// half done")
    page.context.set_offline(False)

    page.reload()
    expect(page.locator(".cm-content").last).to_have_text("// half done")

    page.context.clear_cookies()
    sign_in(page, "instructor", site)
    page.goto(url)
    expect(page.locator(".cm-content").last).to_contain_text("module.exports")

    page.context.clear_cookies()
    sign_in(page, page.name, site)
    page.goto(url)
    expect(page.locator(".cm-content").last).to_have_text("// half done")

    page.get_by_role("button", name="Account of").click()
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url("/account/sign-in/")
    assert page.evaluate("localStorage.length") == 0


def test_a_stale_page_is_renewed_around_the_answer(open_page):
    page = open_page("ordering")
    page.locator("[name=variant]").evaluate("field => field.value = 0")
    pick(page, IN_ORDER[:3])

    with failed_requests(page):
        submit(page)
        expect(page.get_by_role("alert")).to_contain_text("changed while you were working")

    pick(page, IN_ORDER[3:])
    submit(page)
    expect(verdict(page)).to_have_text("Correct")


def test_lines_are_ordered_by_drag(open_page):
    page = open_page("ordering")
    pick(page, ["tick", "immediate", "promise"])

    drag(page, page.get_by_role("button", name="sync", exact=True), placed(page).first)
    expect(placed(page)).to_have_text(["sync", "tick", "immediate", "promise"])
    drag(page, placed(page).last, placed(page).nth(2))

    expect(said(page)).to_have_text("promise is line 3 of 4.")
    submit(page)
    expect(verdict(page)).to_have_text("Correct")


def test_lines_are_ordered_by_keyboard_alone(open_page):
    page = open_page("ordering")
    page.locator(".slip").first.focus()
    for _ in IN_ORDER:
        page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    page.keyboard.press("Tab")  # past "Type instead", to the first line

    for goal, line in enumerate(IN_ORDER):
        index = placed(page).all_text_contents().index(line)
        for key in ["Tab"] * (index - goal) + ["ArrowUp"] * (index - goal) + ["Tab"]:
            page.keyboard.press(key)
    page.keyboard.press("Control+Enter")
    expect(verdict(page)).to_have_text("Correct")

    page.locator(".order li").last.press("Delete")
    expect(said(page)).to_have_text("immediate is taken out.")
    expect(page.locator(".order li").last).to_be_focused()


def test_tapped_lines_keep_their_queues_through_a_move_typing_and_a_reload(open_page):
    page = open_page("queues", has_touch=True, viewport={"width": 375, "height": 700})
    pick(page, PROMISE_FIRST[:3], "tap")
    for line, queue in (("sync", "script"), ("promise", "microtask"), ("tick", "tick")):
        page.get_by_label(re.compile(f"Queue of line ., {line}")).select_option(queue)

    page.get_by_role("button", name="Move up: tick").tap()
    page.get_by_role("button", name="Type instead").tap()
    page.get_by_label("What does it print?").fill("\n".join(IN_ORDER))
    page.get_by_label("Queue of line 4").select_option("immediate")
    page.reload()

    expect(placed(page)).to_have_text(IN_ORDER)
    submit(page)
    expect(verdict(page)).to_have_text("Correct")


def test_jobs_are_placed_by_click_drag_and_keyboard(open_page):
    page = open_page("pool")

    page.get_by_role("button", name="Put job A on thread 2, wave 1").click()
    drag(page, page.get_by_role("button", name="Job C,"), page.get_by_role("button", name="thread 1, wave 2"))
    expect(said(page)).to_have_text("Job C is on thread 1, in wave 2.")
    page.get_by_role("button", name="Put job B on thread 1, wave 1").press("Enter")

    expect(page.get_by_role("button", name="Job B,")).to_be_focused()
    expect(page.get_by_label("Wave of job C")).to_have_value("2")
    submit(page)
    expect(verdict(page)).to_have_text("Correct")


def test_outputs_are_ticked_and_pairs_are_related(open_page):
    page = open_page("outputs")
    for possible in page.get_by_role("checkbox", name=re.compile("^. sync")).all():
        possible.check()
    submit(page)
    expect(verdict(page)).to_have_text("Correct")

    page.goto("/courses/node/exercises/pairs/")
    for pair in page.locator(".pair").all():
        first, second = pair.locator(".slip").all_text_contents()
        pair.get_by_label("before" if first == "sync" else "after" if second == "sync" else "either").check()
    submit(page)
    expect(verdict(page)).to_have_text("Correct")


def test_a_wrong_field_is_flagged_until_it_is_changed(open_page):
    page = open_page("transfer")
    page.get_by_label("copied").check()
    page.get_by_label("message.byteLength").fill("8")
    page.get_by_label("buffer.byteLength").fill("0")
    page.keyboard.press("Enter")  # spends no attempt
    submit(page)
    expect(page.get_by_label("copied")).to_have_attribute("aria-invalid", "true")

    page.get_by_label("moved").check()
    expect(page.locator("[aria-invalid]")).to_have_count(0)
    submit(page)

    expect(verdict(page)).to_have_text("Correct")
    expect(page.locator(".others li")).to_have_count(1)


def test_a_quiz_is_answered_across_a_reload(open_page):
    page = open_page("quiz")
    for option in ("process.nextTick", "Files", "Hashes"):
        page.get_by_label(option).check()
    page.get_by_label("setTimeout").select_option("timers")
    page.get_by_label("setImmediate").select_option("check")
    page.get_by_role("textbox").fill("4")

    page.reload()
    submit(page)

    expect(verdict(page)).to_have_text("Correct")
    page.get_by_role("button", name="Start afresh").click()
    expect(page.get_by_role("textbox")).to_be_empty()


def test_code_in_two_files_is_run_and_then_submitted(open_page):
    page = open_page("two-files")
    write_code(page, OF_EVERY_KIND["two-files"]["solution/say.js"])
    page.get_by_role("textbox", name="main.js").fill(OF_EVERY_KIND["two-files"]["solution/main.js"])

    page.get_by_role("button", name="Run the visible scenario").click()
    expect(page.locator(".trial samp")).to_have_text(["later"])
    expect(verdict(page)).to_have_count(0)

    submit(page)
    expect(verdict(page)).to_have_text("Correct")


def test_parts_are_answered_and_staff_mark_the_written_one(open_page):
    page = open_page("parts")
    page.get_by_label("What does it print?").fill("slow")
    page.get_by_role("button", name="Show a hint").click()
    expect(page.locator(".hints .notice")).to_be_focused()
    page.get_by_label("MODE").fill("fast")
    page.get_by_label("Your answer").fill("It reads the variable.")
    submit(page)
    expect(verdict(page)).to_have_text("Needs marking")

    staff = open_page(name="instructor")
    staff.get_by_role("link", name="Marking", exact=True).click()
    staff.get_by_role("link", name=f"{page.name} ·").click()
    staff.get_by_label("Mark, out of 100").fill("50")
    assert page_faults(staff) == []
    staff.get_by_role("button", name="Save mark").click()
    expect(staff.get_by_role("status").first).to_contain_text("is saved")

    page.reload()
    expect(verdict(page)).to_have_text("Partly right: 75%")


def test_an_assignment_from_the_home_to_the_whole_run_and_back_as_practice(open_page):
    page = open_page(timezone_id="Asia/Tokyo", locale="en-GB")
    expect(page.locator(".due time")).to_contain_text("21:00")
    page.get_by_role("link", name="2 of 2 attempts left").click()

    pick(page, PROMISE_FIRST)
    page.get_by_role("button", name="Submit").dblclick()
    expect(page.locator("loop-viewer")).to_contain_text("nextTick callback from line 3")
    expect(page.locator("#terms")).to_have_text("1 of 2 attempts left")
    expect(page.get_by_text("Your answer", exact=True)).to_be_hidden()

    page.get_by_role("button", name="Move up: immediate").click()
    submit(page)
    expect(page.get_by_text("Your answer", exact=True)).to_be_visible()
    expect(page.locator("#review")).to_contain_text("Ticks lead.")
    expect(page.get_by_role("button", name="Submit")).to_be_hidden()

    page.get_by_role("link", name="Home").click()
    page.get_by_role("button", name="Practise").first.click()
    expect(page).to_have_url("/courses/node/exercises/set/")
    expect(placed(page)).to_have_count(0)


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 375)])
@pytest.mark.thorough
def test_every_page_fits_the_screen_and_passes_axe(open_page, site, scheme, width):
    page = open_page(color_scheme=scheme, viewport={"width": width, "height": 800})
    student, exercises = site.visitor(page.name), "/courses/node/exercises/"
    wrong = student.post(f"{exercises}ordering/", **{"main:text": "\n".join(PROMISE_FIRST)})
    quiz = student.post(f"{exercises}quiz/", **{"main:blank:1": "A promise"})
    assert [student.verdict(each) for each in (wrong, quiz)] == ["wrong", "wrong"]

    def faults(path):
        page.goto(urljoin(site.url, path))
        if path == wrong:
            page.wait_for_selector("loop-viewer")
        return page_faults(page)

    paths = [f"{exercises}{slug}/" for slug in OF_EVERY_KIND]
    paths += ["/", wrong, quiz, "/courses/node/assignments/week-1/", "/courses/node/history/", "/account/password/"]
    found = {path: faults(path) for path in paths}
    with failed_requests(page):
        found["missing"] = faults("/missing/")
    page.context.clear_cookies()
    found["sign-in"] = faults("/")
    assert {path: each for path, each in found.items() if each} == {}
