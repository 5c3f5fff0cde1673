"""How quickly Chromium opens a long trace in the viewer, and steps through it."""

import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from benchmarks.measure import chromium, cpu_ms, show
from courses.viewer.document import likely_outcome, viewer_document
from courses.viewer.standalone import standalone_page
from simulator import Program

#: Each makes a little over 20,000 events.
PROGRAMS = {
    "chain of immediates": "let n = 0; (function next() { console.log(n); if (++n < 5000) setImmediate(next); })();",
    "5,000 waiting timers": "for (let i = 0; i < 5000; i++) setTimeout(() => console.log(i), i);",
    "pool jobs": "for (let i = 0; i < 2900; i++) require('fs').stat(__filename, () => {});",
    "messages to a worker": """const { Worker, isMainThread, parentPort } = require('worker_threads');
        if (isMainThread) {
          const worker = new Worker(__filename);
          worker.on('message', (n) => (n < 2000 ? worker.postMessage(n + 1) : worker.terminate())).postMessage(0);
        } else parentPort.on('message', (n) => parentPort.postMessage(n));""",
}
OPENINGS = 5
_PROBE = Path(__file__).with_name("time_viewer.js")


def measure(browser: Browser, name: str, file: Path) -> list[str]:
    program = Program({"main.js": PROGRAMS[name]})
    outcomes = likely_outcome(program)
    events = len(outcomes[0].run.trace)
    building = cpu_ms(
        lambda: file.write_text(standalone_page(name, viewer_document(program, outcomes, step=events // 2)))
    )
    openings, steps, jumps = [], [], []
    for _ in range(OPENINGS):
        with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
            page = context.new_page()
            page.goto(file.as_uri())
            times = page.evaluate(_PROBE.read_text())
        openings.append(times["opened"])
        steps += times["steps"]
        jumps += times["jumps"]
    figures = [f"{statistics.median(each):,.1f} / {max(each):,.1f}" for each in (openings, steps, jumps)]
    return [name, f"{events:,}", f"{building:,.0f}", *figures]


def main() -> None:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=chromium())
        rows = [measure(browser, name, Path(folder, "viewer.html")) for name in PROGRAMS]
    headings = ["Program", "Events", "Build (CPU)", "Open", "Step", "Jump"]
    show("The viewer, in ms: median / worst", headings, rows)
