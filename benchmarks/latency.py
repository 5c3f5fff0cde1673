"""How long a student waits, in Chromium on a quiet default set-up, from Submit until the verdict is on the page."""

import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.installation import serving
from benchmarks.measure import chromium, show
from tests.live_site import CODE, PREDICTION, SOLUTION

#: Of each kind. A student may submit only 60 times a minute.
ROUNDS = 25
ANSWERS = {"predict-output": (PREDICTION, "guess"), "code": (CODE, SOLUTION)}
_PROBE = Path(__file__).with_name("time_submission.js")


def measure(page: Page, kind: str) -> list[str]:
    path, answer = ANSWERS[kind]
    page.goto(path)
    times = []
    for number in range(ROUNDS):
        page.wait_for_timeout(250)
        times.append(page.evaluate(_PROBE.read_text(), f"{answer} // {number}"))
    first, *rest = times
    return [kind, *(f"{each:,.0f}" for each in (first, statistics.median(rest), max(rest)))]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as site, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium()).new_page(base_url=site.url)
        page.goto(site.link)
        rows = [measure(page, kind) for kind in ANSWERS]
    show(f"Submit to verdict in ms, over {ROUNDS} answers each", ["Kind", "First", "Then: median", "Worst"], rows)
