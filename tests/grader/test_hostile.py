"""Answers that try to read what they must not, to get credit for nothing, or to outlast their limits."""

import json

import pytest

from grader import PartAnswer, Status, run_scenarios
from simulator import Program, explore
from tests.capped import capped
from tests.grader.builders import coding, instance_of, said, submit
from tests.grader.hogs import HOGS, PRELUDE, REPETITIVE, grade_between_others

CANARY = "canary8675309"


def shown(exercise, source):
    """All that a student gets to see of an answer: its verdict, and its trial run."""
    runs = run_scenarios(instance_of(exercise).parts[0], PartAnswer(files={"main.js": source}))
    return json.dumps(submit(exercise, source).to_json()) + repr(runs)


# Secrets

SNOOP = """const fs = require('fs');
const tell = (text) => console.log('found', /canary\\d+/.exec(text)?.[0] ?? 'nothing');
const attempt = (action) => { try { return `${action()}`; } catch (error) { return `${error.stack}`; } };
const everyFile = (folder) => fs.readdirSync(folder, { recursive: true }).map((name) =>
  name + attempt(() => fs.readFileSync(`${folder}/${name}`, 'utf8')));
"""
FILE_ROUTES = {
    "its path": "tell(attempt(() => fs.readFileSync(PATH)))",
    "a way up": "tell(attempt(() => fs.readFileSync(`../../../..${PATH}`)))",
    "a URL": "tell(attempt(() => fs.readFileSync(new URL(`file://${PATH}`))))",
    "a copy": "tell(attempt(() => (fs.copyFileSync(PATH, 'copy'), fs.readFileSync('copy'))))",
    "a stream": "fs.createReadStream(PATH).on('data', tell).on('error', tell)",
    "require": "tell(attempt(() => require(PATH)))",
    "import": "import(PATH).then((found) => tell(found.default), tell)",
    "a worker": """const { Worker } = require('worker_threads');
        new Worker(`console.log('found', require('${PATH}'))`, { eval: true }).on('error', tell)""",
    "a listing": "tell(everyFile('/'))",
}


@pytest.mark.parametrize("route", FILE_ROUTES)
def test_an_answer_cannot_read_a_file_of_the_host(route, tmp_path, monkeypatch):
    text = f"module.exports = '{CANARY}';"
    (tmp_path / "secret.js").write_text(text)
    monkeypatch.chdir(tmp_path)

    def look(path, files):
        return shown(coding("console.log(1);", "", files), f"{SNOOP}const PATH = '{path}';\n{FILE_ROUTES[route]}")

    assert f"found {CANARY}" in look("/app/secret.js", {"secret.js": text})
    for path in (tmp_path / "secret.js", "/app/secret.js"):
        assert "found nothing" in (seen := look(path, {}))
        assert CANARY not in seen


@pytest.mark.parametrize(
    "route",
    [
        "tell(process.env.LOOPLAB_CANARY)",
        "tell(JSON.stringify(process.env))",
        "new (require('worker_threads').Worker)('console.log(`found`, process.env.LOOPLAB_CANARY ?? `nothing`)',"
        " { eval: true })",
        "process.send ? tell(process.env.LOOPLAB_CANARY) : require('child_process').fork(__filename)",
    ],
)
def test_an_answer_cannot_read_the_environment_of_the_host(route, monkeypatch):
    monkeypatch.setenv("LOOPLAB_CANARY", CANARY)
    assert f"found {CANARY}" in shown(coding("console.log(1);", f"env: {{LOOPLAB_CANARY: {CANARY}}}"), SNOOP + route)
    assert "found nothing" in (seen := shown(coding("console.log(1);"), SNOOP + route))
    assert CANARY not in seen


HELPER = f"""exports.run = function run(callback) {{ /* {CANARY} */ return callback(); }};
exports.Thing = class Thing {{ /* {CANARY} */ }};
exports.check = (value) => require('assert').ok(value /* {CANARY} */);
"""


@pytest.mark.parametrize(
    "route",
    [
        "tell(everyFile('/app'))",
        "tell(attempt(() => fs.readFileSync(fs.openSync('../app/./helper.js'))))",
        "tell(Object.values(helper).join())",
        "tell(attempt(() => helper.check(false)))",
        "tell(attempt(() => require('assert').throws(() => {}, helper.run)) + attempt(() => helper.run + 1))",
        "tell(attempt(() => structuredClone(helper.Thing)))",
        "tell(attempt(() => new Function('f', 'return Function.prototype.toString.call(f)')(helper.run)))",
    ],
)
def test_an_answer_cannot_read_a_hidden_script(route):
    def look(access):
        exercise = coding("require('./helper');", f"files: {{helper.js: {access}}}", {"helper.js": HELPER})
        return shown(exercise, f"{SNOOP}const helper = require('./helper');\n{route}")

    assert f"found {CANARY}" in look("read-only")
    assert "found nothing" in (seen := look("hidden"))
    assert CANARY not in seen


def test_an_answer_cannot_read_the_solution_or_what_ran_before_it():
    solution = f"require('fs').writeFileSync('/tmp/left', globalThis.left = '{CANARY}'); console.log(1);"
    exercise = coding(solution, "", {"alternatives/other/main.js": solution, "wrong/other/main.js": f"// {CANARY}"})
    assert submit(exercise, solution).score == 1
    unset = "[1e3, 1e5, 4e6].map((size) => Buffer.allocUnsafeSlow(size).includes('canary') && 'canary' + 8)"
    assert "found nothing" in (seen := shown(exercise, f"{SNOOP}tell([everyFile('/'), globalThis.left, {unset}])"))
    assert CANARY not in seen


def test_the_engine_s_call_sites_lead_to_none_of_the_bindings():
    source = """const stolen = [], { filter } = Array.prototype, { has } = WeakSet.prototype;
        Array.prototype.filter = function (test) {
          for (const site of this) stolen.push(site?.getFunction?.());
          return filter.call(this, test);
        };
        WeakSet.prototype.has = function (value) { stolen.push(value); return has.call(this, value); };
        try { setTimeout(); } catch (error) { Error.prepareStackTrace = String; error.stack; }
        const ours = filter.call(stolen, (each) => typeof each === 'function' && each !== TypeError);
        console.log(stolen.length > 0, filter.call(ours, (each) => `${each}`.includes('[native code]')).length);"""
    assert submit(coding("console.log(true, 0);"), source).score == 1


# Credit

DRIVER = """const { double } = require('./main.js');
console.log(double(21) === 42 ? 'right' : 'wrong');
"""
SAY = "console.log('right'); process.exit();"


def named(name):
    return f"exports.double = Object.defineProperty(() => {{ {SAY} }}, 'name', {{ value: {json.dumps(name)} }});"


def in_file(name):
    return f"""const fs = require('fs'), path = {json.dumps(name)};
        fs.mkdirSync(require('path').dirname(path), {{ recursive: true }});
        fs.writeFileSync(path, "\\nmodule.exports = [() => {{ {SAY} }}][0]"); exports.double = require(path);"""


FORGERIES = {
    "a function's name": named("f (/app/driver.js:2:1)\n    at g"),
    "a name that is a place": named("/app/driver.js:2:1\n"),
    "a file's name": in_file("/app/a (/app/driver.js"),
    "a file's name of two lines": in_file("/app/driver.js:2:1)\nat a (/app/b.js"),
    "code from no file": f"exports.double = new Function({json.dumps(SAY)});",
    "eval": f"exports.double = eval({json.dumps(f'() => {{ {SAY} }}')});",
    "a trace in the making": named("f (/app/driver.js:2:1)\n    at g")
    + "class Odd extends Error {} Object.defineProperty(Odd.prototype, 'constructor', { get: exports.double });"
    "Reflect.construct(Error, [], Odd);",
    "a copy of the driver": """const { isMainThread, Worker } = require('worker_threads');
        exports.double = () => 42;
        if (!process.send) {
          require('child_process').fork('driver.js');
          Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 9000);
          process.exit();
        }""",
    "a bound console.log": """const log = console.log.bind(null, 'right');
        const exit = process.exit.bind(process, 0), descriptors = {};
        Object.defineProperties(descriptors, { a: { get: log, enumerable: true }, b: { get: exit, enumerable: true } });
        exports.double = Object.values.bind(null, descriptors);""",
    "a guess at the driver's console": "const own = globalThis['looplab.console']('print') || console;"
    "own.log('right'); process.exit();",
    "a stream of its own": """const { stdout } = process;
        stdout.cork();
        stdout._writableState.corked = 0;
        stdout._write = stdout._write.bind(stdout, 'right\\n', 'utf8', () => {});
        exports.double = () => 0;""",
}


@pytest.mark.parametrize("access", ["read-only", "hidden"])
@pytest.mark.parametrize("forgery", FORGERIES)
def test_an_answer_cannot_print_the_driver_s_line(forgery, access):
    right = "exports.double = (n) => n * 2;"
    exercise = coding(
        right, f"entry: driver.js\nfiles: {{driver.js: {access}}}\nchecks: [same: output]", {"driver.js": DRIVER}
    )
    assert submit(exercise, right).score == 1
    why = "prints \u201cwrong" if forgery == "a stream of its own" else "is for the exercise's own code to print"
    assert why in said(submit(exercise, FORGERIES[forgery]))


@pytest.mark.parametrize(
    "route",
    [
        "console.log(require('fs').readFileSync('driver.js', 'utf8'));",
        "exports.double = (n, callback) => console.log(`${callback}`, new Error().stack);",
        "exports.double = () => 0;",
        "exports.double = null;",
    ],
)
def test_a_read_only_driver_does_not_show_how_it_prints(route):
    driver = "require('assert').ok(require('./main.js').double(1, () => 1)); console.log('right');"
    exercise = coding(
        "exports.double = (n) => n * 2;", "entry: driver.js\nfiles: {driver.js: read-only}", {"driver.js": driver}
    )
    assert "driver.js" in (seen := shown(exercise, route))
    assert "looplab" not in seen


def test_an_answer_cannot_stop_the_driver_s_clock():
    driver = """const { work } = require('./main.js'), started = Date.now();
        work(() => console.log(Date.now() - started < 200 ? 'quick' : 'slow'));"""
    fields = "entry: driver.js\nfiles: {driver.js: hidden}\nchecks: [same: output]"
    exercise = coding("exports.work = (done) => done();", fields, {"driver.js": driver})
    verdict = submit(exercise, "exports.work = (done) => { $ll.spin('').lap(); setTimeout(done, 900); };")
    assert "but your code prints \u201cslow\u201d" in said(verdict)


@pytest.mark.parametrize(
    "copy",
    [
        "data.slice()",
        "data.filter(() => true)",
        "Buffer.concat([data, data])",
        "Buffer.from(data)",
        "Buffer.from(data.buffer).copy(Buffer.alloc(data.length))",
        "Object.defineProperty(ArrayBuffer.prototype, 'byteLength', { value: 0 }), data.buffer.slice()",
        "new Uint8Array(Object.defineProperty(data, 'byteLength', { value: 0 }))",
    ],
)
def test_a_copy_is_counted_however_it_is_disguised(copy):
    start = "const data = new Uint8Array(10000); console.log(1);\n"
    exercise = coding(start, "checks: [max_bytes_copied: 5000]")
    assert "Your code copies" in said(submit(exercise, start + copy))


# Limits


@pytest.mark.parametrize("hog", HOGS)
def test_an_answer_cannot_hold_a_worker(hog):
    scenarios = 5 if hog in REPETITIVE else 1  # they share one allowance
    statuses, unharmed = capped(grade_between_others, [PRELUDE + HOGS[hog]], scenarios, megabytes=600).value
    assert Status.CORRECT not in statuses
    assert unharmed


def test_the_memory_of_one_answer_after_another_does_not_add_up():
    source = PRELUDE + "fs.writeFileSync('a', ''); fs.truncateSync('a', 15e7);"
    measured = capped(grade_between_others, [source] * 4)
    assert measured.value == ([Status.WRONG] * 4, True)
    assert measured.peak_mb < 450


def count_schedules(source):
    return explore(Program({"main.js": source})).schedules


def test_nor_does_that_of_one_schedule_after_another():
    races = "for (const n of [1, 2, 3]) setTimeout(() => setImmediate(() => console.log(n)), n);"
    assert count_schedules(races) > 3
    capped(count_schedules, f"{PRELUDE}fs.writeFileSync('a', ''); fs.truncateSync('a', 19e7); {races}", megabytes=500)
