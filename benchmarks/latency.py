"""Times Submit to verdict in Chromium on a quiet default set-up: `python -m tests.courses.measure_latency`."""

import shutil
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.courses.test_browser import sign_in
from tests.live_site import CODE, PREDICTION, SOLUTION, Site

ROUNDS = 40
TIME_A_SUBMISSION = """(answer) => new Promise((resolve) => {
  const result = document.getElementById("result");
  document.querySelector("#answer textarea").value = answer;
  const start = performance.now();
  new MutationObserver((_, observer) => {
    if (!result.querySelector(".verdict:not(.pending)")) return;
    observer.disconnect();
    resolve(performance.now() - start);
  }).observe(result, { childList: true });
  document.getElementById("answer").requestSubmit();
})"""


def main():
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)).running() as site, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(base_url=site.url)
        sign_in(page, "student", site)
        for kind, path, answer in (("predict-output", PREDICTION, "guess"), ("code", CODE, SOLUTION)):
            page.goto(path)
            times = []
            for number in range(ROUNDS):
                page.wait_for_timeout(250)
                times.append(page.evaluate(TIME_A_SUBMISSION, f"{answer} // {number}"))
            first, *rest = times
            print(f"{kind}: first {first:.0f} ms, then median {statistics.median(rest):.0f}, worst {max(rest):.0f}")


if __name__ == "__main__":
    main()
