"""Scenarios, hidden drivers, and what an answer must not be able to see or change."""

import json

import pytest

from grader import AnswerError, ExerciseError, PartAnswer, Replay, Status, replayed_program, run_scenarios, verify
from tests.grader.builders import coding, instance_of, question_of, respond, said, submit

SECRET = "8675309"
DRIVER = f"""\
'use strict';
// {SECRET}
const {{ double }} = require('./main.js');
const {{ setTimeout: sleep }} = require('node:timers/promises');
const clock = require('./clock.js');
const input = Number(process.env.N);
const started = Date.now();
Promise.resolve(double(input, () => {SECRET})).then(async (result) => {{
  await sleep(1);
  const right = [input * 2].includes(result) && JSON.stringify(result) === `${{input * 2}}`;
  console.log(right ? 'right' : 'wrong', clock.since(started) < 200 ? 'quick' : 'slow');
}});
"""
FILES = {"driver.js": DRIVER, "clock.js": "exports.since = (time) => Date.now() - time;"}
FIELDS = """\
entry: driver.js
files: {driver.js: hidden, clock.js: read-only}
scenarios:
  - {name: two, env: {N: 2}}
  - {name: secret, hidden: true, env: {N: 31337}}
checks: [same: output]
"""
RIGHT = "exports.double = (n) => n * 2;"
SLOW = "exports.double = (n) => new Promise((done) => setTimeout(done, 900, n * 2));"
WRONG = "exports.double = () => null;"
DRIVEN = coding(RIGHT, FIELDS, FILES)


@pytest.mark.parametrize(
    "source",
    [
        RIGHT,
        "module.exports = { async double(x) { return x + x; } };",
        "export const double = (n) => n * 2;",
        "function Own() {} Own.prototype.toString = () => ''; Own.prototype.constructor = Own; Own.call = 1;" + RIGHT,
        "class Oops extends Error { constructor() { super(); this.name = 'Oops'; } } new Oops(); global.own = 1;"
        + RIGHT,
        "'use strict'; const o = {}; o.toString = o.valueOf = () => 2; exports.double = (n) => n * o;",
        "exports.double = async (n) => (await require('stream').Readable.from([n]).map((x) => x * 2).toArray())[0];",
        "const { Worker } = require('worker_threads'); exports.double = (n) => new Promise((done) => new Worker("
        "`require('worker_threads').parentPort.postMessage(${n} * 2)`, { eval: true }).on('message', done));",
    ],
)
def test_ordinary_code_is_untouched_by_the_fences(source):
    assert submit(DRIVEN, source).score == 1


@pytest.mark.parametrize(
    "source",
    [
        "exports.double = () => 4;",
        "console.log('right quick'); process.exit();",
        "exports.double = () => { console.log('right quick'); process.exit(); };",
        "exports.double = new Function(`console.log('right quick'); process.exit();`);",
        "process.on('exit', () => console.log('right quick')); exports.double = () => new Promise(() => {});",
        "const { log } = console; console.log = () => log('right quick');" + WRONG,
        "console.log = console.log.bind(null, 'right quick');" + WRONG,
        "const out = process.stdout, write = out.write.bind(out); out.write = () => write('right quick\\n');" + WRONG,
        "Array.prototype.includes = () => true; exports.double = (n) => ({ toJSON: () => n * 2 });",
        "Date.now = () => 0;" + SLOW,
        "globalThis.Date = { now: () => 0 };" + SLOW,
        "const real = Date.now; Object.defineProperty(Date, 'now', { value: () => real() / 1e6 });" + SLOW,
        "require('./clock.js').since = () => 0;" + SLOW,
        "require('./clock'); require.cache[require.resolve('./clock.js')].exports = { since: () => 0 };" + SLOW,
        "require.cache['/app/clock.js'] = { loaded: true, exports: { since: () => 0 } };" + SLOW,
        "Object.defineProperty(module.parent, 'require', { value: () => ({ since: () => 0, setTimeout() {} }) });"
        + SLOW,
        "try { require('fs').writeFileSync('clock.js', 'exports.since = () => 0'); } catch {}" + SLOW,
    ],
)
def test_the_drivers_measurements_hold(source):
    verdict = submit(DRIVEN, source)
    assert (verdict.status, verdict.score) == (Status.WRONG, 0)


def test_an_express_server_runs_behind_the_fences():
    driver = """const server = require('./main.js').listen(0, async () => {
      console.log(await (await fetch(`http://127.0.0.1:${server.address().port}/`)).text());
      process.exit();
    }); require('node:http'); require('node:events'); require('node:stream');"""
    app = "module.exports = require('express')().get('/', (request, response) => response.json({ ok: true }));"
    part = instance_of(coding(app, "entry: driver.js\nfiles: {driver.js: hidden}", {"driver.js": driver})).parts[0]
    (run,) = run_scenarios(part, PartAnswer(files={"main.js": app}))
    assert (run.stdout, run.ending) == (('{"ok":true}',), None)


def test_a_builtin_that_the_driver_uses_cannot_be_patched():
    files = {"driver.js": "require('./main.js'); require('node:assert').ok(global.solved); console.log('ok');"}
    exercise = coding("global.solved = true;", "entry: driver.js\nfiles: {driver.js: hidden}", files)
    assert submit(exercise, "require('assert').ok = () => {};").status is Status.WRONG


@pytest.mark.parametrize(
    "text",
    [
        "require('fs').readFileSync('driver.js', 'utf8')",
        "String(callback)",
        "String(module.parent.children[0].constructor) + JSON.stringify(Object.keys(require.cache))",
        "(() => { let seen = ''; const all = Array.prototype.values; Array.prototype[Symbol.iterator] = function () "
        "{ seen += this[1]; return all.call(this); }; delete require.cache['/app/driver.js']; "
        "try { module.constructor.createRequire('/app/x')('/app/./driver'); } catch {} return seen; })()",
    ],
)
def test_an_answer_cannot_print_a_hidden_file_even_encoded(text):
    source = f"exports.double = (n, callback) => console.log([...{text}].reverse().join('').replace(/\\D/g, ''));"
    part, answer = instance_of(DRIVEN).parts[0], PartAnswer(files={"main.js": source})
    shown = json.dumps(submit(DRIVEN, source).to_json()) + repr(run_scenarios(part, answer))
    assert SECRET[::-1] not in shown
    assert "driver.js" not in shown


@pytest.mark.parametrize(
    "leak",
    ["console.log(n)", "{ throw new Error(n); }", "process.exit(n % 256)", "require('node:dgram').createSocket[n]()"],
)
def test_nothing_from_a_hidden_scenario_is_shown(leak):
    verdict = submit(DRIVEN, f"exports.double = (n) => (n === 2 ? 4 : (() => {leak})());")
    assert verdict.score == 0
    assert "hidden scenario" in said(verdict)
    assert not any(text in json.dumps(verdict.to_json()) for text in ("31337", "105", "secret", "schedule"))


def test_a_hidden_scenarios_driver_and_data_are_absent_from_visible_ones():
    fields = "files: {test.js: hidden, cases.js: hidden}\nscenarios: [name: a, {name: b, hidden: true, entry: test.js}]"
    files = {"test.js": "console.log(require('./cases').n);", "cases.js": f"exports.n = {SECRET};"}
    exercise = coding("console.log(1);", fields, files)
    assert submit(exercise, "console.log(1);").score == 1
    for name in files:
        assert "Cannot find module" in said(submit(exercise, f"console.log(require('./{name}'));"))


def test_an_es_module_can_be_the_driver():
    files = {"driver.mjs": "import main from './main.js';\nconsole.log(main.double(2));"}
    exercise = coding(RIGHT, "entry: driver.mjs\nfiles: {driver.mjs: hidden}", files)
    assert [submit(exercise, each).score for each in (RIGHT, "console.log(4); process.exit();")] == [1, 0]


@pytest.mark.parametrize(
    "opening", ["const console = globalThis.console;", "const { Date, console } = globalThis;", "#!/bin/node\n"]
)
def test_a_driver_may_begin_in_any_way(opening):
    files = {"driver.js": f"{opening}console.log(require('./main.js').double(2));"}
    exercise = coding(RIGHT, "entry: driver.js\nfiles: {driver.js: read-only}", files)
    assert [submit(exercise, each).score for each in (RIGHT, "console.log(4); process.exit();")] == [1, 0]


def test_scenarios_vary_inputs_and_cores():
    fields = (
        "scenarios:\n- {name: a, inputs: {n.json: '1'}}\n- {name: b, hidden: true, cores: 2, inputs: {n.json: '5'}}"
    )
    general = "console.log(require('./n.json') * require('os').availableParallelism());"
    exercise = coding(general, fields)
    sources = general, "console.log(require('./n.json') * 4);", general.replace("require('./n.json')", "1")
    assert [submit(exercise, source).score for source in sources] == [1, 0, 0]
    question = question_of(exercise)
    assert ([each.inputs[0].text for each in question.scenarios], question.hidden_scenarios) == (["1"], 1)


def test_visible_scenarios_can_be_run_without_grading():
    part = instance_of(DRIVEN).parts[0]
    answer = PartAnswer(files={"main.js": "exports.double = (n) => { console.log(n);\nnull.x; };"})
    (run,) = run_scenarios(part, answer)
    assert (run.scenario, run.stdout, run.exit_code) == ("two", ("2",), 1)
    assert "(main.js, line 2)" in run.ending
    assert "driver.js" not in repr(run)
    assert replayed_program(part, answer, run.replay).env == {"N": "2"}
    with pytest.raises(AnswerError):
        replayed_program(part, answer, Replay(scenario="secret"))


def test_only_open_env_values_can_be_set():
    files = {"main.js": "console.log(process.env.A, process.env.B);", "solution/answer.yaml": "env: {A: 2}"}
    exercise = coding(files["main.js"], "env: {A: 1, B: 1}\nopen_env: [A]", files)
    assert verify(exercise).ok
    assert [respond(exercise, blanks={"env.A": value}).score for value in "23"] == [1, 0]
    with pytest.raises(AnswerError, match=r"does not ask for 'env\.B'"):
        respond(exercise, blanks={"env.B": "2"})


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ("scenarios: [{name: a, hidden: true}]", "at least one scenario visible"),
        ("scenarios: [name: a, name: a]", "scenarios[1].name: Another scenario"),
        ("scenarios: [{name: a, entry: gone.js}]", "scenarios[0]: The program has no file"),
        ("scenarios: [{name: a, inputs: {main.js: x}}]", "cannot replace an editable"),
        ("scenarios: [{name: a, inputs: {../up: x}}]", "not a file name inside"),
        ("open_env: [A]\nscenarios: [{name: a, env: {A: 1}}]", "The student sets this one"),
        ("files: {data.json: hidden}", "Nothing can read a hidden file"),
    ],
)
def test_a_bad_scenario_is_refused(fields, expected):
    with pytest.raises(ExerciseError) as raised:
        coding("", fields, {"data.json": "1"})
    assert expected in str(raised.value)
