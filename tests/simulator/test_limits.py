import pytest

from benchmarks.limits import RUNAWAYS
from simulator import Program, ProgramError, StopReason, limits
from simulator.trace import Printed, Stopped
from tests.simulator.helpers import WORKER, printed, run


@pytest.mark.parametrize(
    ("source", "reason", "words"),
    [
        ("let n = 0; for (;;) n += Math.sqrt(n);", StopReason.ENDLESS, "endless loop"),
        ("while (true);", StopReason.ENDLESS, "endless loop"),
        ("let done = false; setTimeout(() => (done = true)); while (!done) {}", StopReason.ENDLESS, "endless loop"),
        (RUNAWAYS["endless loop"], StopReason.FUEL, "endless loop"),
        ("new Promise(() => { for (let i = 0; ; i++) try { i--; } catch {} });", StopReason.FUEL, "endless loop"),
        (RUNAWAYS["backtracking"], StopReason.FUEL, "too much computation"),
        (RUNAWAYS["endless ticks"], StopReason.ENDLESS, "process.nextTick queue never emptied"),
        (RUNAWAYS["endless awaits"], StopReason.ENDLESS, "(promise) queue never emptied"),
        (RUNAWAYS["endless interval"], StopReason.HORIZON, "timer"),
        (RUNAWAYS["endless immediates"], StopReason.EVENTS, "setImmediate"),
        (RUNAWAYS["object flood"], StopReason.MEMORY, "memory"),
        ("const all = []; for (;;) try { all.push(new Uint8Array(1e7)); } catch {}", StopReason.MEMORY, "memory"),
        ("try { new Uint8Array(1e9); } catch {}", StopReason.MEMORY, "memory"),
        (RUNAWAYS["output flood"], StopReason.OUTPUT, "output"),
        ("for (;;) console.log('x'.repeat(1e5));", StopReason.OUTPUT, "output"),
        ("require('dgram').createSocket();", StopReason.UNSUPPORTED, "dgram.createSocket"),
        (f"{WORKER.strip()} for (;;) new Worker(__filename);", StopReason.THREADS, "workers"),
    ],
)
def test_a_runaway_is_stopped_with_its_cause_and_line_and_the_next_run_is_unaffected(source, reason, words):
    reference = run("setTimeout(() => console.log([1, { a: 2 }]), 5)")
    result = run(f"console.log('before');\n{source}")
    assert (result.stopped.reason, result.exit_code) == (reason, None)
    assert words in result.stopped.message
    assert (result.stopped.place.file, result.stopped.place.line) == ("main.js", 2)
    assert result.trace.of(Printed)[0].text == "before\n"
    assert isinstance(result.trace[-1], Stopped)
    assert len(result.stdout) <= limits.OUTPUT
    assert run("setTimeout(() => console.log([1, { a: 2 }]), 5)").trace == reference.trace


@pytest.mark.parametrize(
    ("source", "entry", "name", "words"),
    [
        (RUNAWAYS["runaway recursion"], "main.js", "RangeError", "Maximum call stack size exceeded"),
        ("let x = ;", "main.js", "SyntaxError", ";"),
        ("let x = ;", "main.mjs", "SyntaxError", ";"),
        ("require('left-pad');", "main.js", "Error", "Cannot find module 'left-pad'"),
        ("import pad from 'left-pad';", "main.mjs", "Error", "Cannot find package 'left-pad'"),
        ("Promise.reject(new TypeError('no'));", "main.js", "TypeError", "no"),
    ],
)
def test_a_crash_names_its_cause_and_line(source, entry, name, words):
    result = run(f"// A first line.\n{source}\n", entry=entry)
    assert (result.exit_code, result.crash.name, result.crash.place.line) == (1, name, 2)
    assert words in result.crash.message
    assert words in result.stderr


def test_a_program_cannot_catch_being_stopped():
    assert (
        run("let n = 0; try { for (;;) n++; } catch { console.log('a'); } finally { console.log('b'); }").stdout == ""
    )


def test_nothing_runs_after_a_pool_job_has_reached_a_limit():
    source = """const fs = require('fs');
        fs.ftruncate(fs.openSync('a', 'w'), 1e12, () => {});
        fs.statSync('a');
        process.exit();"""
    result = run(source)
    assert (result.stopped.reason, result.exit_code) == (StopReason.MEMORY, None)


def test_the_stack_is_as_deep_as_that_of_node():
    assert printed("const depth = (n) => (n ? 1 + depth(n - 1) : 0); console.log(depth(9500));") == ["9500"]


def test_nothing_is_left_for_the_next_run():
    printed("globalThis.left = Object.prototype.left = process.env.LEFT = 1; require('fs').writeFileSync('left', '');")
    check = "console.log(globalThis.left, process.env.LEFT, require('fs').existsSync('left'));"
    assert printed(check) == ["undefined undefined false"]


def test_patched_built_ins_do_not_reach_the_trace():
    source = """
        const log = console.log;
        Array.prototype.toJSON = Object.prototype.toJSON = () => ['write', 'stdout', 'forged', ''];
        JSON.stringify = JSON.parse = Error.prepareStackTrace = () => 'forged';
        setTimeout(() => process.nextTick(() => log('real')), 1);"""
    assert printed(source) == ["real"]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"files": {"a.js": ""}}, "no file named 'main.js'"),
        ({"files": {"main.js": "", "../a.js": ""}}, "inside the program's folder"),
        ({"files": {"main.js": "", "/etc/a": ""}}, "inside the program's folder"),
        ({"files": {"main.js": "", "main.js/a": ""}}, "name of another file"),
        ({"files": {"main.js": " " * 3_000_000}}, "at most 2 MB"),
        ({"files": {"main.js": ""}, "cores": 0}, "cores"),
    ],
)
def test_what_is_not_a_program_is_refused(settings, words):
    with pytest.raises(ProgramError, match=words):
        Program(**settings)
