"""What the recordings in tests/conformance/library cannot show: stderr, lines, virtual time and speed."""

import pytest

from tests.simulator.helpers import printed, run


def test_warnings_go_to_stderr_with_one_hint():
    result = run("process.emitWarning('first'); process.emitWarning('second', { code: 'C', detail: 'More.' });")
    assert result.stderr.splitlines() == [
        "(node:4242) Warning: first",
        "(Use `node --trace-warnings ...` to show where the warning was created)",
        "(node:4242) [C] Warning: second",
        "More.",
    ]


def test_a_forked_process_warns_under_its_own_id():
    result = run("process.send ? process.emitWarning(`${process.pid}`) : require('child_process').fork(__filename);")
    assert result.stderr.splitlines()[0] == "(node:4243) Warning: 4243"


@pytest.mark.parametrize(
    ("delay", "shown"), [(250, "t: 250."), (2500, "t: 2.500s"), (61_000, "t: 1:01.000 (m:ss.mmm)")]
)
def test_console_time_measures_virtual_time(delay, shown):
    assert printed(f"console.time('t'); setTimeout(() => console.timeEnd('t'), {delay});")[0].startswith(shown)


def test_cpu_usage_counts_work_but_not_waiting():
    source = """const before = process.cpuUsage(), end = Date.now() + 200;
        while (Date.now() < end);
        setTimeout(() => console.log(Math.round(process.cpuUsage(before).user / 1e5)), 1000);"""
    assert printed(source) == ["2"]


def test_os_reports_the_cores_of_the_run():
    assert printed("const os = require('os'); console.log(os.cpus().length, os.availableParallelism());", cores=3) == [
        "3 3"
    ]


def test_megabytes_of_text_are_converted_within_the_limits():
    source = """const text = 'é'.repeat(2e6);
        for (const name of ['hex', 'base64', 'base64url']) {
          console.log(Buffer.from(Buffer.from(text).toString(name), name).toString() === text);
        }"""
    assert printed(source) == ["true"] * 3


def test_an_error_can_be_caught_in_every_lap_of_a_long_loop():
    assert printed("let n = 0; for (let i = 0; i < 20000; i++) try { i(); } catch { n++; } console.log(n);") == [
        "20000"
    ]


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("const a = 1;\nconsole.lgo(\n  a,\n  a,\n);", 2),
        ("const a = {};\nString(a);\n\nconst { b } = a.missing;", 4),
        ("async function f(a) {\n  await a; await a; a.b(await a);\n}\nf({});", 2),
    ],
)
def test_a_crash_is_placed_on_the_line_of_the_expression(source, line):
    crash = run(source).crash
    assert (crash.name, crash.place.line) == ("TypeError", line)
    assert "$ll" not in crash.message
