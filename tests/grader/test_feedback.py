"""Feedback gives the reason that really decides, and names a misconception only if that accounts for the mistake."""

import pytest

from tests.grader.builders import coding, predict, prediction, said, submit

PRELUDE = """const a = () => console.log('a'), b = () => console.log('b'), nothing = () => {};
const spin = (ms) => { const end = Date.now() + ms; while (Date.now() < end); };
const hash = (done) => require('crypto').pbkdf2('', '', 2e6, 8, 'sha1', () => done());
const { setTimeout: sleep } = require('timers/promises'), fs = require('fs'), net = require('net');
"""
CONNECT = """const server = net.createServer((socket) => socket.end()).listen(0, '127.0.0.1', () => {
    net.connect(server.address().port, '127.0.0.1', () => { a(); server.close(); });
});"""
ONE_THREAD = "process.env.UV_THREADPOOL_SIZE = 1;"
DRAIN = "Ticks and microtasks run before the loop goes on"


def told(verdict, words):
    assert words in said(verdict)
    return verdict.misconceptions[0] if verdict.misconceptions else None


@pytest.mark.parametrize(
    ("source", "words", "tag"),
    [
        ("setTimeout(nothing, 80); setTimeout(b, 160); spin(150); setTimeout(a, 80); spin(200)", "A late loop", None),
        ("setTimeout(b, 160); setTimeout(a, 80); spin(300)", "fire when they are due", "timers-fifo"),
        (
            "setImmediate(() => { setImmediate(b).unref(); setTimeout(a, 0); setTimeout(nothing, 200); spin(5); })",
            "not keep the loop awake",
            None,
        ),
        ("setImmediate(() => setImmediate(a).unref()); setTimeout(b, 200)", "still runs whenever the loop turns", None),
        ("setTimeout(b, 200); setImmediate(a)", "A timer must be due", None),
        (f"{ONE_THREAD} hash(b); {CONNECT}", "Sockets take no pool thread", "network-uses-pool"),
        (f"hash(b); {CONNECT}", "in the order their work ends", "io-in-order"),
        (f"{ONE_THREAD} hash(a); fs.stat('.', b)", "The pool has one queue", "pool-unbounded"),
        ("sleep(200).then(b); sleep(50).then(a)", "fire when they are due", "timers-fifo"),
        ("hash(b); fs.promises.stat('.').then(a)", "in the order their work ends", "io-in-order"),
        ("setImmediate(() => { setTimeout(b); queueMicrotask(a); })", "after every single callback", "one-queue"),
    ],
)
def test_a_swapped_pair_is_told_what_decides_it(source, words, tag):
    assert told(predict(prediction(PRELUDE + source), "b", "a"), words) == tag


@pytest.mark.parametrize("surplus", ["console.log('debug')", "a()"])
def test_a_surplus_line_is_not_explained_as_a_matter_of_order(surplus):
    solution = PRELUDE + "a(); setTimeout(b, 50);"
    verdict = submit(coding(solution, "checks: [same: output]"), f"{solution}\nqueueMicrotask(() => {surplus});")
    assert told(verdict, "is a line too many") is None
    assert "still waiting" not in said(verdict)


@pytest.mark.parametrize(("access", "tag"), [("files: {step.js: read-only}\n", None), ("", "await-blocks")])
def test_only_a_students_own_await_shows_what_they_believe(access, tag):
    step = "module.exports = async (n) => { console.log('start', n); await null; console.log('done', n); };"
    opening = "const step = require('./step.js');"
    exercise = coding(opening + "step(1).then(() => step(2));", access + "checks: [same: output]", {"step.js": step})
    assert told(submit(exercise, opening + "Promise.all([1, 2].map(step));"), "should be “done 1”") == tag


@pytest.mark.parametrize(
    ("source", "words", "tag"),
    [
        ("for (let i = 0; i < 30; i++) sleep(0).then(() => spin(3));", "callbacks were all ready at once", None),
        ("for (let i = 0; i < 3; i++) setImmediate(spin, 15);", "3 callbacks were all ready at once", None),
        ("(async () => { for (let i = 0; i < 20; i++) { spin(i ? 5 : 9); await 0; } })();", DRAIN, "async-is-parallel"),
        ("(function next(n) { spin(5); if (n) process.nextTick(next, n - 1); })(9);", DRAIN, "tick-next-turn"),
        ("spin(90); for (let i = 0; i < 30; i++) queueMicrotask(nothing);", "The longest step is a loop", None),
    ],
)
def test_a_blocked_loop_is_put_down_to_where_the_time_goes(source, words, tag):
    verdict = submit(coding("", "checks: [max_loop_block_ms: 20]"), PRELUDE + source)
    assert told(verdict, words) == tag
    assert (DRAIN in said(verdict)) == bool(tag)


def test_a_trifling_step_is_not_blamed_for_a_blocked_loop():
    source = "require('crypto').hash('sha1', 'x'); const all = []; for (let i = 0; i < 2e5; i++) all.push(i % 7);"
    verdict = submit(coding("", "checks: [max_loop_block_ms: 0.5]"), source)
    assert "The loop is blocked" in said(verdict)
    assert "crypto.hash" not in said(verdict)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (
            "setTimeout(nothing, 10);\nsetTimeout(nothing, 600);",
            "A timer of 600 ms (main.js, line 6) keeps the process",
        ),
        ("let n = 0; const t = setInterval(() => ++n > 3 && clearInterval(t), 50);", "until it has fired 4 times"),
        ("(async () => { for (let i = 0; i < 8; i++) await sleep(40); })();", "320 ms for 8 timers in a row"),
        ("(async () => { for (const ms of [10, 600]) await sleep(ms); })();", "A timer of 600 ms"),
        ("setTimeout(() => hash(() => hash(nothing)), 10);", "At most 1 pool job ran at once"),
    ],
)
def test_a_long_run_is_told_what_it_waits_for(source, words):
    assert words in said(submit(coding("", "checks: [max_total_ms: 100]"), PRELUDE + source))


@pytest.mark.parametrize(
    ("page", "words", "tag"),
    [
        ("fs.stat('.', () => res.end())", "Its handler's fs.stat (main.js, line 7) waits", "pool-unbounded"),
        ("fs.promises.readFile(__filename).then(() => res.end())", "running 4 \u00d7 crypto.pbkdf2", "pool-unbounded"),
        ("{ fs.stat('.', nothing); setTimeout(() => res.end(), 60); }", "It lies unread for", None),
    ],
)
def test_a_request_is_told_of_the_pool_only_if_its_answer_waits_for_that(page, words, tag):
    source = f"""{PRELUDE}require('http').createServer((req, res) => {{
        if (req.url === '/hash') {{ for (let i = 0; i < 4; i++) hash(nothing); res.end(); }}
        else {page}
    }}).listen(80);"""
    exercise = coding(source, "requests: [/hash, 20ms /page]\nchecks: [{max_latency_ms: 30, of: /page}]")
    assert told(submit(exercise, source), words) == tag


@pytest.mark.parametrize(
    ("source", "tag"),
    [
        ("new stream.Writable({ write() {} }).write('x'.repeat(9000))", "write-always-ok"),
        ("new stream.Readable({ read() {} }).push('x'.repeat(9000))", None),
    ],
)
def test_only_a_full_writable_side_suggests_ignoring_write(source, tag):
    verdict = submit(coding("", "checks: [max_bytes_buffered: 1000]"), f"const stream = require('stream'); {source}")
    assert told(verdict, "9,000 bytes") == tag


def test_awaited_messages_in_the_wrong_order_are_not_put_down_to_microtasks():
    source = f"""{PRELUDE}const {{ Worker }} = require('worker_threads'), {{ once }} = require('events');
        const post = (ms) => `setTimeout(() => require('worker_threads').parentPort.postMessage(1), ${{ms}})`;
        const reply = (ms) => once(new Worker(post(ms), {{ eval: true }}), 'message');
        reply(0).then(a); reply(300).then(b); spin(900);"""
    verdict = submit(coding("console.log('b'); console.log('a');", "checks: [same: output]"), source)
    assert told(verdict, "Messages keep their order only on one port") is None


@pytest.mark.parametrize("allowed", [0, 1])
def test_reusing_a_worker_is_advised_only_where_one_is_allowed(allowed):
    source = "new (require('worker_threads').Worker)('', { eval: true });" * 2
    assert ("task after task" in said(submit(coding("", f"checks: [max_workers: {allowed}]"), source))) == bool(allowed)


def test_a_line_that_is_left_out_is_not_explained_as_a_matter_of_order():
    verdict = predict(prediction(PRELUDE + "setTimeout(b, 200); setTimeout(a, 50).unref();"), "b")
    assert told(verdict, "leaves out a line that comes before it") is None
    assert "\u201ca\u201d" not in said(verdict)


@pytest.mark.parametrize(
    ("source", "is_tagged"),
    [
        ("let let;", False),
        ("consol.log(1);", False),
        ("require('./absent.js');", False),
        ("structuredClone(() => {});", True),
        ("const n = 1; new (require('worker_threads').Worker)('n', { eval: true });", True),
    ],
)
def test_a_slip_of_the_pen_does_not_earn_the_tag_of_the_check_that_it_fails(source, is_tagged):
    verdict = submit(coding("", "checks: [{same: output, misconception: worker-shares-scope}]"), source)
    assert bool(told(verdict, "Your code crashed")) == is_tagged
