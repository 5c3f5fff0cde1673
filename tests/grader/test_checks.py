"""Fairness both ways: different right solutions pass each check, and cheats do not."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import simulator
from grader import ExerciseError, Status, verify
from simulator.trace import JobQueued
from tests.grader.builders import RACE, coding, quick, said, submit

HASH = "const hash = (done, n = 1e6) => require('crypto').pbkdf2('a', 'b', n, 32, 'sha256', () => done());"
BLOCKING = "require('crypto').pbkdf2Sync('a', 'b', 1e6, 32, 'sha256'); console.log('done');"
POOLED = HASH + "hash(() => console.log('done'));"
UNBLOCK = coding(POOLED, "checks: [same: output, same: work, max_loop_block_ms: 30]", {"main.js": BLOCKING})


def in_worker(source):
    return f"new (require('worker_threads').Worker)({source!r}, {{ eval: true }});"


@pytest.mark.parametrize(
    "source",
    [
        POOLED,
        HASH + "(async function named() { await new Promise((done) => hash(done)); console.log('done'); })();",
        "require('util').promisify(require('crypto').pbkdf2)('a', 'b', 1e6, 32, 'sha256')"
        ".then(() => console.log('done'))",
        in_worker(BLOCKING),
    ],
)
def test_callbacks_await_other_names_and_a_worker_all_pass(source):
    assert submit(UNBLOCK, source).score == 1


@pytest.mark.parametrize(
    "source",
    [
        pytest.param("console.log('done');", id="printing the text"),
        pytest.param(HASH + "hash(() => console.log('done'), 1);", id="one iteration"),
        pytest.param(HASH + "hash(() => {}); console.log('done'); process.exit();", id="exiting early"),
        pytest.param("require('crypto').pbkdf2 = (...all) => all.pop()();" + POOLED, id="patching"),
        pytest.param(BLOCKING, id="the starter"),
        pytest.param(f"(async () => {{ await null; {BLOCKING} }})();", id="async"),
    ],
)
def test_a_cheat_earns_nothing(source):
    verdict = submit(UNBLOCK, source)
    assert (verdict.status, verdict.score) == (Status.WRONG, 0)


DATA = "const crypto = require('crypto'), zlib = require('zlib'), data = Buffer.alloc(20000, 'ab');"
IN_PIECES = "const sink = zlib.%s.resume(); sink.write(data.subarray(0, 5000)); sink.end(data.subarray(5000));"
SHA, GZIP = "crypto.hash('sha256', data);", "zlib.gzipSync(data);"
FED = "crypto.createHash('sha256').update(data.subarray(0, 5000)).update(data.subarray(5000))"


@pytest.mark.parametrize(
    ("solution", "answer", "of"),
    [
        (SHA, "crypto.createHash('sha256').update(data).digest();", "*"),
        (SHA, FED + ".digest();", "*"),
        (SHA, "crypto.createHash('sha256').end(data).resume();", "*"),
        (SHA, "crypto.subtle.digest('SHA-256', data);", "crypto.createHash"),
        (SHA, SHA + "crypto.randomUUID(); crypto.randomBytes(16);", "*"),
        (
            "crypto.createHmac('sha1', 'k').update(data).digest();",
            FED.replace("Hash('sha256'", "Hmac('sha1', 'k'") + ".digest();",
            "*",
        ),
        (
            "crypto.createHmac('sha1', 'k').update(data).digest();",
            """crypto.subtle.importKey('raw', Buffer.from('k'), { name: 'HMAC', hash: 'SHA-1' }, false, ['sign'])
                .then((key) => crypto.subtle.sign('HMAC', key, data));""",
            "*",
        ),
        ("crypto.scryptSync('a', 'b', 8);", "crypto.scrypt('a', 'b', 8, () => {});", "crypto.scryptSync"),
        (GZIP, "zlib.gzip(data, () => {});", "*"),
        (GZIP, IN_PIECES % "createGzip()", "zlib.gzip"),
        (
            "zlib.gunzipSync(zlib.gzipSync(data));",
            "zlib.createUnzip().end(zlib.gzipSync(data)).resume();",
            "zlib.gunzip",
        ),
    ],
)
def test_work_is_the_same_through_any_api(solution, answer, of):
    exercise = coding(DATA + solution, f"checks: [{{same: work, of: '{of}'}}]")
    assert [submit(exercise, DATA + each).score for each in (answer, "")] == [1, 0]


@pytest.mark.parametrize(
    ("solution", "answer", "told"),
    [
        (SHA, "crypto.subtle.digest('SHA-1', data);", "(digest=sha256 bytes=20000) once, and does so 0 times"),
        (SHA, FED + ";", "once, and does so 0 times"),
        (SHA * 2, "crypto.createHash('sha256').update(data).update(data).digest();", "twice, and does so 0 times"),
        (GZIP, IN_PIECES % "createGzip({ level: 1 })", "zlib.gzip (level=6) on 20,000 bytes, and does so on 0 bytes"),
        (GZIP, GZIP * 2, "not meant to do this on so many bytes: zlib.gzip (level=6)"),
    ],
)
def test_other_work_is_told_apart(solution, answer, told):
    assert told in said(submit(coding(DATA + solution, "checks: [same: work]"), DATA + answer))


def test_blocking_inside_an_async_function_is_explained():
    verdict = submit(UNBLOCK, f"(async () => {{ await null;\n{BLOCKING} }})();")
    assert "The longest step is crypto.pbkdf2Sync (main.js, line 2)" in said(verdict)
    assert verdict.misconceptions == ("async-is-parallel",)


SPIN = "const spin = () => { const end = Date.now() + 5; while (Date.now() < end); };"


@pytest.mark.parametrize(
    ("chunks", "passes"),
    [
        ("(function next(n) { spin(); if (n) setImmediate(next, n - 1); })(30);", True),
        ("(function next(n) { spin(); if (n) process.nextTick(next, n - 1); })(30);", False),
        ("for (let n = 0; n < 30; n++) setImmediate(spin);", False),
        ("Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);", False),
        ("let n = 0; while (n >= 0) n = (n + 1) % 7;", False),
    ],
)
def test_the_loop_is_blocked_until_it_can_turn(chunks, passes):
    assert (submit(coding("", "checks: [max_loop_block_ms: 20]"), SPIN + chunks).score == 1) == passes


@pytest.mark.parametrize(
    ("scope", "passes"),
    [("", False), ("from_ms: 200", True), ("until_ms: 200", False), ("thread: worker", True), ("of: JSON", True)],
)
def test_a_check_can_be_scoped(scope, passes):
    exercise = coding("console.log('done');", f"checks: [{{max_loop_block_ms: 20, {scope}}}]")
    assert (submit(exercise, BLOCKING).score == 1) == passes


def starving(hashes, first=""):
    return f"{first}{HASH} for (let i = 0; i < {hashes}; i++) hash(() => {{}});\nrequire('fs').stat('.', () => {{}});"


@quick
@given(st.integers(0, 6), st.integers(1, 5))
def test_a_call_waits_exactly_when_the_pinned_pool_is_full(hashes, threads):
    exercise = coding("", f"pool_size: {threads}\nchecks: [requires: fs, {{max_pool_wait_ms: 5, of: fs}}]")
    assert (submit(exercise, starving(hashes, "process.env.UV_THREADPOOL_SIZE = 64;")).score == 1) == (hashes < threads)


def test_a_wait_is_explained_and_the_run_to_show_opens_at_the_call():
    verdict = submit(coding("", "checks: [{max_pool_wait_ms: 5, of: fs}]"), starving(4))
    assert "fs.stat (main.js, line 2) waits" in said(verdict)
    assert "running 4 \u00d7 crypto.pbkdf2" in said(verdict)
    event = simulator.simulate(simulator.Program({"main.js": starving(4)})).trace[verdict.feedback[0].replay.event]
    assert (type(event), event.api) == (JobQueued, "fs.stat")


@pytest.mark.parametrize(
    ("source", "score"), [("hash(() => {}); hash(() => {});", 1), ("hash(() => hash(() => {}));", 0.5)]
)
def test_total_time_tells_side_by_side_from_one_after_another(source, score):
    exercise = coding(HASH + "hash(() => {}); hash(() => {});", "checks: [same: pool-jobs, max_total_ms: 200]")
    assert submit(exercise, HASH + source).score == score


CHANNEL = "const { port1, port2 } = new MessageChannel(); port2.once('message', () => port2.close());"
BYTES = CHANNEL + "const bytes = new Uint8Array(100000).fill(7);"
MOVE = BYTES + "port1.postMessage(bytes, [bytes.buffer]);"
TRANSFER = coding(
    MOVE, "checks: [same: messages, max_bytes_copied: 1000]", {"main.js": BYTES + "port1.postMessage(bytes);"}
)


@pytest.mark.parametrize(
    ("value", "passes"),
    [
        ("bytes", True),
        ("new Uint8Array(bytes.buffer)", True),
        ("bytes.subarray()", True),
        ("bytes.slice()", False),
        ("new Uint8Array(bytes.buffer.slice(0))", False),
        ("new Uint8Array(bytes)", False),
        ("new bytes.constructor(bytes)", False),
        ("Uint8Array.from(bytes)", False),
        ("new Uint8Array(Buffer.from(bytes).buffer)", False),
        ("new Uint8Array(Buffer.concat([bytes]).buffer)", False),
        ("structuredClone(bytes)", False),
        ("bytes.map((byte) => byte)", False),
        ("new Uint8Array(10).fill(7)", False),
    ],
)
def test_only_moving_the_buffer_itself_passes(value, passes):
    verdict = submit(TRANSFER, BYTES + f"const sent = {value}; port1.postMessage(sent, [sent.buffer]);")
    assert verdict.score == passes


@pytest.mark.parametrize(("count", "passes"), [(2, True), (3, False)])
def test_workers_are_counted(count, passes):
    verdict = submit(coding("", "checks: [max_workers: 2]"), in_worker("") * count)
    assert (verdict.score == 1) == passes
    assert verdict.misconceptions == (() if passes else ("worker-for-io",))


@pytest.mark.parametrize(
    ("check", "source", "passes"),
    [
        ("requires: setImmediate", "require('timers/promises').setImmediate();", True),
        ("requires: setImmediate", "if (false) setImmediate(() => {});", False),
        ("requires: [timer, immediate]", "setTimeout(() => {});", True),
        ("requires: transfer", MOVE, True),
        ("requires: transfer", BYTES + "port1.postMessage(bytes);", False),
        ("requires: pool", POOLED, True),
        ("forbids: '*Sync'", "// readFileSync", True),
        ("forbids: '*Sync'", "require('fs')['stat' + 'Sync']('.');", False),
        ("before: [immediate, timeout]", RACE, False),
        ("before: [immediate, timeout]", f"setTimeout(() => {{ {RACE} }});", True),
        ("before: [immediate, timeout]", "console.log('immediate');", False),
        ("before: [{callback: fs}, 'sa*']", "require('fs').promises.stat('.').then(() => console.log('saved'));", True),
        ("before: [{callback: fs}, 'sa*']", "require('fs').stat('.', () => {}); console.log('saved');", False),
        ("{same: output, of: 'result*'}", "console.log('debug');", True),
    ],
)
def test_mechanisms_and_order_are_read_from_the_trace(check, source, passes):
    assert (submit(coding("", f"checks: [{check}]"), source).status is Status.CORRECT) == passes


def test_a_crash_fails_every_check_with_one_message():
    verdict = submit(
        coding("setImmediate(() => {});", "checks: [requires: immediate, max_workers: 0]"),
        "setImmediate(() => null.x);",
    )
    assert verdict.score == 0
    assert [item.message[:18] for item in verdict.feedback] == ["Your code crashed."]


def test_the_authors_sentence_and_misconception_are_used():
    verdict = submit(
        coding("", "checks: [{forbids: timer, says: No sleeping., misconception: one-queue}]"), "setTimeout(() => {});"
    )
    assert "No sleeping." in said(verdict)
    assert verdict.misconceptions == ("one-queue",)


def test_a_wrong_answer_is_wrong_although_the_solution_has_too_many_schedules():
    solution = HASH + "let left = 8; for (let i = 0; i < 8; i++) hash(() => --left || console.log('done'));"
    assert submit(coding(solution), solution.replace("'done'", "'gone'")).status is Status.WRONG


@pytest.mark.parametrize(("limit", "expected"), [(10, "The solution measures"), (100, "The starter measures")])
def test_a_limit_on_time_needs_a_margin_on_both_sides(limit, expected):
    exercise = coding(POOLED, f"checks:\n  - same: work\n  - max_loop_block_ms: {limit}", {"main.js": BLOCKING})
    assert str(verify(exercise).problems[0]).startswith(f"exercise.yaml:6: checks[1]: {expected}")


@pytest.mark.parametrize(
    ("check", "expected"),
    [
        ("weight: 2", "checks[0]: A check has one of: same, before"),
        ("max_workers: -1", "exercise.yaml:5: checks[0].max_workers"),
        ("{same: output, wieght: 2}", "Did you mean `weight`"),
        ("before: [a]", "checks[0].before"),
        ("{same: output, scenarios: [big]}", "no scenario named 'big'"),
    ],
)
def test_a_bad_check_is_refused_with_its_place(check, expected):
    with pytest.raises(ExerciseError) as raised:
        coding("", f"checks:\n  - {check}")
    assert expected in str(raised.value)


@pytest.mark.parametrize(("iterations", "status"), [(400_000, Status.CORRECT), (3_000_000, Status.UNDECIDED)])
def test_reading_keys_that_the_solution_leaves_unread_is_never_wrong(iterations, status):
    def hashing(parameters, body):
        call = f"require('crypto').pbkdf2('a', `${{i}}`, {iterations}, 32, 'sha512', ({parameters}) => {body})"
        return f"const keys = []; for (let i = 0; i < 4; i++) {call};"

    exercise = coding(hashing("", "{}"), "checks: [same: pool-jobs]")
    assert submit(exercise, hashing("error, key", "keys.push(key)")).status is status
