"""The viewer in Chromium, as the single file that `looplab simulate --html` writes."""

import json

import pytest
from playwright.sync_api import expect

import simulator
from courses.playground.catalogue import examples
from courses.viewer.document import likely_outcome, viewer_document
from courses.viewer.standalone import standalone_page
from simulator import Program, Request
from tests.browsing import errors_on, page_faults
from tests.live_site import PROJECT

FOUR_QUEUES_OUTPUT = ["start", "end", "tick", "promise", "immediate", "timer"]


def example(slug, side=0):
    return examples()[slug].experiment.setups[side].to_program()


def document_of(program, **options):
    program = Program({"main.js": program}) if isinstance(program, str) else program
    return viewer_document(program, likely_outcome(program), **options)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a document from disk. Anything on the console, or any request for another file, fails the test."""
    page = browser.new_page(reduced_motion="reduce")
    errors = errors_on(page)
    file = tmp_path / "viewer.html"
    page.on("request", lambda request: request.url.startswith((file.as_uri(), "data:")) or errors.append(request.url))

    def show(document, title="main.js"):
        file.write_text(standalone_page(title, document))
        page.goto(file.as_uri())
        expect(page.locator("loop-viewer")).to_be_focused()
        return page

    yield show
    page.close()
    assert errors == []


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def output(page):
    return page.locator(".console button samp").all_text_contents()


def said(page):
    """What a screen reader is told of the step."""
    return " ".join(page.get_by_role("status").locator("p").all_text_contents()).replace("\xa0", " ")


def queues(page):
    rows = page.locator(".queues > div:has(.chip)").all()
    return {row.locator("dt").inner_text(): row.locator(".chip span").all_text_contents() for row in rows}


def table(page, caption):
    page.get_by_role("button", name="Table").click()
    rows = page.get_by_role("table", name=caption).locator("tbody tr").all()
    return [[cell.replace("\xa0", " ") for cell in row.locator("td").all_text_contents()] for row in rows]


def test_each_step_shows_the_line_the_queues_the_phase_and_the_reason(show):
    page = show(document_of(example("four-queues")))

    press(page, "n", "n")
    assert output(page) == ["start", "end"]
    assert queues(page) == {
        "Ticks": ["nextTick"],
        "Microtasks": ["then"],
        "Timers": ["setTimeout"],
        "Immediates": ["setImmediate"],
    }

    press(page, "ArrowRight", "ArrowRight")
    assert "Step 10 of 28. The nextTick callback from line 6 runs" in said(page)
    assert "ticks go ahead of 1 waiting microtask" in said(page)
    assert "process.nextTick" in page.locator(".line[aria-current]").inner_text()
    assert "Ticks" not in queues(page)

    press(page, "n", "n", "n")
    assert page.locator(".ring [aria-current]").inner_text() == "check"
    assert "the 50 ms timer from line 3 is not due yet" in said(page)

    press(page, "End")
    assert output(page) == FOUR_QUEUES_OUTPUT
    press(page, "p", "p", "ArrowLeft")
    assert output(page) == FOUR_QUEUES_OUTPUT[:4]
    press(page, "Home")
    assert (output(page), queues(page)) == ([], {})


def test_it_plays_to_the_end_and_can_be_scrubbed(show):
    page = show(document_of("console.log(1);"))
    page.get_by_label("Speed").select_option(label="10\N{MULTIPLICATION SIGN}")

    page.get_by_role("button", name="Play").click()
    expect(page.get_by_role("button", name="Replay")).to_be_visible()
    assert "exits with code 0" in said(page)
    assert page.get_by_role("status").get_attribute("aria-busy") == "false"

    page.get_by_role("slider").fill("2")
    assert "Line 1 prints “1”" in said(page)
    page.locator(".plot").click(position={"x": 1, "y": 30})
    assert said(page).startswith("Step 1 of")


def test_the_call_stack_lists_the_calls_under_way(show):
    page = show(document_of("function inner() { console.log(1); }\nfunction outer() { inner(); }\nouter();"))

    press(page, "n")

    assert page.locator(".calls li").all_text_contents() == ["inner line 1", "outer line 2", "main script line 3"]


def test_the_keyboard_alone_finds_what_caused_a_line_across_threads(show):
    page = show(document_of(example("shared-memory")))
    press(page, "End")
    while not page.evaluate("document.activeElement.ariaLabel === 'Output'"):
        press(page, "Tab")

    press(page, "ArrowDown", "Enter")

    links = page.locator(".chain li").all_text_contents()
    assert links[:3] == ["The main script runs", "Line 4 starts worker 1", "The worker\u2019s script runs"]
    assert links[-1].startswith("Line 5 prints “worker saw 42”")
    press(page, "Tab", "Tab", "Tab", "Enter")
    assert "starts worker 1" in said(page)
    press(page, "Escape")
    expect(page.locator(".chain")).to_be_hidden()


def test_switching_outcomes_goes_to_where_they_part(show):
    program = example("race")
    page = show(viewer_document(program, simulator.explore(program).outcomes))

    page.get_by_role("button", name="Outcome 2").click()

    assert "The 1 ms timer from line 1 runs" in said(page)
    expect(page.locator(".outcomes")).to_contain_text("already due")
    expect(page.locator(".outcomes")).to_contain_text("there, the immediate from line 2 runs")
    press(page, "End")
    assert output(page) == ["timer", "immediate"]


def test_the_timeline_and_its_table_show_jobs_that_wait_for_the_pool(show):
    page = show(document_of(example("pool-of-4-or-8")))

    lanes = page.locator(".lane-names span").all_text_contents()
    assert lanes == ["Main thread", "Pool 1", "Pool 2", "Pool 3", "Pool 4", "Pool queue"]
    assert page.locator(".bar.waiting").count() == 3
    assert [row[3] != "0 ms" for row in table(page, "Pool jobs")] == [False] * 4 + [True] * 3


def test_messages_and_a_blocked_loop_are_marked_in_words(show):
    for side, slug, label in [
        (0, "clone-or-transfer", "copied 40 MB"),
        (1, "clone-or-transfer", "moved 40 MB"),
        (0, "shared-memory", "shared 4 B"),
        (0, "block-or-worker", "loop blocked"),
    ]:
        expect(show(document_of(example(slug, side))).locator(".chart")).to_contain_text(label)

    page = show(document_of(example("clone-or-transfer", 1)))
    assert ["main thread", "worker 1", "40 MB"] in [row[1:3] + row[6:7] for row in table(page, "Messages")]


def test_a_cut_run_opens_at_its_last_step_and_goes_no_further(show):
    program = example("four-queues")
    step = simulator.simulate(program).trace.lines[2].event - 1
    page = show(document_of(program, step=step, cut=True))

    press(page, "ArrowRight", "n", "End")

    assert said(page).startswith(f"Step {step + 1} of {step + 1}. The nextTick callback")
    assert output(page) == ["start", "end"]
    expect(page.locator(".caveat")).to_contain_text("shown only up to")


def test_the_students_lines_stand_beside_the_real_ones(show):
    page = show(document_of(example("four-queues"), step=10, answer=["start", "end", "promise", "tick", "immediate"]))

    assert page.locator(".mine").all_text_contents()[1:4] == [
        "Your answer, same: end",
        "Your answer, different: promise",
        "Your answer: tick",
    ]
    assert page.locator(".unprinted").all_text_contents() == FOUR_QUEUES_OUTPUT[3:]
    press(page, "End")
    assert output(page) == FOUR_QUEUES_OUTPUT
    assert page.locator(".mine").all_text_contents()[-2:] == [
        "Your answer, same: immediate",
        "Your answer, different: no line",
    ]


def test_a_programs_text_and_output_stay_text(show):
    markup = "</script><!--<script><img src=x onerror=alert(1)> $style"
    source = f"const f = {{ [{markup!r}]() {{ console.log({markup!r}); }} }};\nf[{markup!r}]();"
    page = show(document_of(Program({"<b>.js": source}, "<b>.js"), answer=[markup]), title=markup)

    press(page, "n")

    assert output(page) == [markup]
    assert page.locator(".line").all_text_contents() == source.split("\n")
    assert page.locator("img, b").count() == 0
    assert page.title().startswith(markup)


def test_unknown_events_are_passed_over_and_an_unknown_version_is_refused(show):
    document = document_of("console.log(1);", step=3)
    events = document["runs"][0]["trace"]["events"]
    events.insert(1, {"type": "RequestArrived", "time": 0})

    assert said(show(document)).startswith(f"Step 3 of {len(events) - 1}. Line 1 prints")
    expect(show(document | {"version": 2}).get_by_role("alert")).to_contain_text("another version")


@pytest.mark.thorough
def test_every_step_of_every_recorded_program_is_told_and_the_console_ends_as_stdout(show):
    paths = sorted((PROJECT / "tests/conformance").glob("*/*.*js"))
    sources = [{path.name: path.read_text()} for path in paths if path.parent.name in ("ordering", "pool", "workers")]
    sources += [{"main.js": text} for text in ("", "let = = 1", "while (true);", "process.stdout.write('a');a")]
    programs = [Program(files, next(iter(files))) for files in sources]
    outcomes = [likely_outcome(program) for program in programs]
    page = show(document_of(""))

    results = page.evaluate(
        """(documents) => JSON.parse(documents).map((each) => {
          const viewer = document.querySelector("loop-viewer");
          viewer.hidden = true; // spares the layout of each step
          viewer.open(each);
          const faults = viewer.run.steps.slice(0, 300).map(({ index }) => {
            viewer.go(index);
            return viewer.querySelector(".narration").textContent;
          }).filter((text) => /(?<!“.*)(undefined|NaN|\\bnull\\b)/.test(text));
          viewer.go(Infinity);
          viewer.hidden = false;
          for (const tab of viewer.querySelectorAll(".timeline .tabs button")) tab.click();
          return [faults, [...viewer.querySelectorAll(".stdout samp")].map((line) => line.textContent)];
        })""",
        json.dumps([viewer_document(program, each) for program, each in zip(programs, outcomes, strict=True)]),
    )

    assert len(results) > 100
    assert results == [[[], [line for line in each.stdout.split("\n") if line.strip()]] for [each] in outcomes]


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 375)])
def test_every_view_fits_the_screen_and_passes_axe(show, scheme, width):
    program = example("block-or-worker", 1)
    outcomes = simulator.explore(program, simulator.Budget(schedules=20)).outcomes
    page = show(
        viewer_document(program, outcomes, step=outcomes[0].run.trace.lines[1].event, answer=["beat", "x", "y"])
    )
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 1800})

    page.locator(".console li button").first.click()
    assert page_faults(page) == []
    page.get_by_role("button", name="Table").click()
    assert page_faults(page) == []
    assert page_faults(show(document_of(example("pool-of-4-or-8"), step=22, cut=True))) == []


def story(page):
    """What is said at every step."""
    return page.locator("loop-viewer").evaluate(
        """(viewer) => viewer.run.steps.map(({ index }) => {
            viewer.go(index);
            return [".what", ".why"].map((part) => viewer.querySelector(part).textContent).join(". ");
        }).join("\\n").replaceAll("\\xa0", " ")"""
    )


def test_a_request_waits_behind_a_blocking_handler(show):
    page = show(document_of(example("block-or-piscina")))

    expect(page.locator(".caveat:not(.problem)")).to_contain_text("horizon")
    expect(page.locator(".bar.waiting", has_text="GET /ping: 200 after 5")).to_be_visible()
    expect(page.locator(".bar.blocked", has_text="handler of GET /price, price.js line 2")).to_be_visible()
    assert page_faults(page) == []
    told = story(page)
    for words in ("so the request waits", "It lay unread for 5", "in its pending phase", "though Node would go on"):
        assert words in told
    price, ping, *_ = table(page, "Requests")
    assert (price[0], *price[-2:]) == ("GET /price", "200", "“102334155” (9 B)")
    assert float(ping[2].removesuffix(" ms")) > 500
    assert max(float(row[-1].removesuffix(" ms")) for row in table(page, "Peaks of loop delay")) > 600


def test_a_full_buffer_is_charted_and_told(show):
    page = show(document_of(example("backpressure")))

    expect(page.locator(".peak")).to_have_text("peak 1 MB")
    assert "The writable buffer of a Writable grows to 1 MB" in story(page)
    assert table(page, "Bytes buffered")[-1][-1] == "0 B"


def test_a_forked_process_has_its_own_name_pool_and_delay(show):
    source = """
        const cluster = require('cluster');
        require('crypto').pbkdf2('a', 'b', 1, 8, 'sha1', () => {});
        if (cluster.isPrimary) cluster.fork();
        else require('http').createServer((req, res) => req.url === '/cut' ? res.destroy() : res.end('<b>')).listen(80);
    """
    requests = [Request("/<i>"), Request("/cut", 50), Request(port=81)]
    page = show(document_of(Program({"main.js": source}, requests=requests)))

    expect(page.locator(".caveat")).to_contain_text("1 request could not be sent")
    assert {"Process 1", "Pool 1, process 1", "Delay, process 1"} < {
        *page.locator(".lane-names span").all_inner_texts()
    }
    told = story(page)
    for words in ("Line 4 forks process 1", "Process 1 reads GET /<i>", "GET /cut fails with ECONNRESET"):
        assert words in told
    assert "undefined" not in told
    assert [row[-2:] for row in table(page, "Requests")] == [["200", "“<b>” (3 B)"], ["ECONNRESET", "\u2013"]]
