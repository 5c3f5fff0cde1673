import pickle

import pytest

from simulator import Program, ProgramError, StopReason, simulate
from simulator.trace import JobStarted

SECRET = "exports.f = (o) => o.launch.code(/* 8675309 */); exports.C = class { m() { return 8675309; } };"


def attempt(statement, **fields):
    source = f"const fs = require('fs'); try {{ {statement} }} catch (e) {{ console.log(e.code ?? e.message); }}"
    files = {"main.js": source, "lib/a.js": SECRET, "data.json": "[8675309]"}
    return simulate(Program(files, **fields)).stdout.strip()


@pytest.mark.parametrize("access", ["read_only", "hidden"])
@pytest.mark.parametrize(
    ("statement", "code"),
    [
        ("fs.writeFileSync('lib/a.js', '')", "EACCES"),
        ("fs.copyFileSync('main.js', 'lib/a.js')", "EACCES"),
        ("fs.chmodSync('lib/a.js', 0o777)", "EACCES"),
        ("fs.unlinkSync('lib/a.js')", "EACCES"),
        ("fs.renameSync('lib/a.js', 'b.js')", "EACCES"),
        ("fs.renameSync('main.js', 'lib/a.js')", "EACCES"),
        ("fs.renameSync('lib', 'old')", "EACCES"),
        ("fs.writeFileSync('lib/a', 'exports.f = 1'); console.log(typeof require('./lib/a').f)", "function"),
    ],
)
def test_a_protected_file_cannot_be_changed_or_shadowed(access, statement, code):
    assert attempt(statement, **{access: frozenset({"lib/a.js"})}) == code
    assert attempt(statement) != code


@pytest.mark.parametrize(
    "statement",
    [
        "console.log(fs.readFileSync('lib/a.js', 'utf8'))",
        "fs.copyFileSync('lib/a.js', 'b'); console.log(fs.readFileSync('b', 'utf8'))",
        "console.log(require('./data.json'))",
        "console.log(`${require('./lib/a').f} ${require('./lib/a').C}`)",
        "const { apply } = Reflect; Reflect.apply = () => '/app/main.js'; console.log(`${require('./lib/a').f}`)"
        "; console.log(apply(Function.prototype.toString, require('./lib/a').f, []))",
        "try { structuredClone(require('./lib/a').f) } catch (e) { console.log(e.message) }",
        "require('./lib/a').f({ launch: {} })",
    ],
)
def test_a_hidden_file_cannot_be_read(statement):
    def leaks(output):
        return "8675309" in output or "launch.code" in output

    assert leaks(attempt(statement))
    assert not leaks(attempt(statement, hidden=frozenset({"lib/a.js", "data.json"})))


@pytest.mark.parametrize(
    ("entry", "source"),
    [
        ("main.js", "'use strict'; console.log((function () { return this ?? first; })());"),
        ("main.js", "function require() {} var $ll; console.log(first);"),
        ("main.js", "}, console.log(first), function () {"),
        ("main.mjs", "import './other.js';"),
        ("main.js", "new (require('worker_threads').Worker)('console.log(first)', { eval: true });"),
    ],
)
def test_the_preload_runs_before_anything_else_in_every_thread(entry, source):
    files = {entry: source, "first.cjs": "globalThis.first = 'ran';", "other.js": "console.log(first);"}
    assert simulate(Program(files, entry, preload="first.cjs")).stdout == "ran\n"


@pytest.mark.parametrize("entry", ["main.cjs", "main.mjs"])
def test_a_prologue_runs_in_its_script_and_is_no_part_of_the_file(entry):
    source = f"#!/usr/bin/env node\nconsole.log(own, process.getBuiltinModule('fs').statSync('{entry}').size);"
    run = simulate(Program({entry: source}, entry, prologues={entry: "const own = 'ran';"}))
    assert run.stdout == f"ran {len(source)}\n"


def test_a_pinned_pool_ignores_the_environment():
    source = "process.env.UV_THREADPOOL_SIZE = 9; require('fs').stat('.', () => {});"
    (started,) = simulate(Program({"main.js": source}, pool_size=2)).trace.of(JobStarted)
    assert started.pool_size == 2


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("let n = 0; for (let i = 0; i < 1e6; i++) n ^= i;", StopReason.FUEL),
        ("let n = 3000; (function again() { if (n--) process.nextTick(again); })();", StopReason.ENDLESS),
        ("console.log(require('crypto').pbkdf2Sync('a', 'b', 2e5, 32, 'sha256'));", StopReason.HOST_WORK),
    ],
)
def test_a_small_allowance_stops_a_run_for_the_usual_reason(source, reason):
    assert simulate(Program({"main.js": source})).stopped is None
    assert simulate(Program({"main.js": source}, fuel=100_000_000)).stopped.reason is reason


def test_the_fences_are_checked_and_survive_pickling():
    program = Program({"main.js": ""}, hidden=frozenset({"main.js"}), pool_size=2, fuel=10**9)
    assert pickle.loads(pickle.dumps(program)) == program
    with pytest.raises(ProgramError, match=r"gone\.js"):
        Program({"main.js": ""}, read_only=frozenset({"gone.js"}))


def test_a_protected_module_cannot_be_swapped_or_reset_through_the_cache():
    files = {
        "main.js": """require.cache[require.resolve('./count')] = { exports: () => 'fake' };
            console.log(require('./count')());
            delete require.cache[require.resolve('./count')];
            console.log(require('./count')());""",
        "count.js": "let calls = 0; module.exports = () => ++calls;",
    }
    assert simulate(Program(files, read_only=frozenset({"count.js"}))).stdout == "1\n2\n"
