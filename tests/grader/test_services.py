"""Exercises whose programs have simulated clients, or streams."""

import socket

import pytest

from grader import (
    Exercise,
    ExerciseError,
    Misconception,
    PartAnswer,
    Report,
    Status,
    node_process,
    real_node,
    run_scenarios,
    verify,
)
from simulator import Program, Request
from tests.course import built_in
from tests.grader.builders import coding, instance_of, question_of, said, submit

REQUESTS = "requests: ['/slow?a=1', 10ms /fast]\n"
LATENCY = REQUESTS + "checks: [{max_latency_ms: 30, of: /fast}]\n"
SPIN = "const end = Date.now() + 200; while (Date.now() < end);"
EXPRESS = Program({"main.js": "console.log(typeof require('express')().get, typeof require('piscina'));"})


def server(slow="res.end('slow')", fast="res.end('fast')"):
    return f"""require('http').createServer((req, res) => {{
        if (req.url.startsWith('/slow')) {{ {slow} }}
        else {{ {fast} }}
    }}).listen(80);"""


def test_a_server_that_stays_up_is_right_and_its_responses_are_the_default_check():
    exercise = coding(server(), REQUESTS)
    assert submit(exercise, server(slow="setTimeout(() => res.end('slow'), 500)")).status is Status.CORRECT
    assert verify(exercise).problems == ()


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (server(fast="res.end('fist')"), "GET /fast gets status 200 and “fist”"),
        (server(fast="res.statusCode = 500; res.end('fast')"), "GET /fast gets status 500"),
        (server(fast=""), "GET /fast is never answered"),
        (server(fast="res.destroy()"), "GET /fast fails with ECONNRESET"),
        ("", "its server should listen"),
        ("setInterval(() => {}, 1000);", "your code is not listening"),
    ],
)
def test_a_wrong_or_missing_response_earns_nothing(answer, words):
    verdict = submit(coding(server(), LATENCY), answer)
    assert (verdict.score, words in said(verdict)) == (0, True)
    assert ("horizon" in said(verdict)) == answer.startswith("setInterval")  # it is news only if nothing is served


def test_long_bodies_are_told_where_they_part():
    exercise = coding(server(fast="res.end('x'.repeat(900) + 'a')"), REQUESTS)
    assert "differs after 900 characters" in said(submit(exercise, server(fast="res.end('x'.repeat(900) + 'b')")))


def test_an_unanswered_request_fails_a_limit_on_latency_by_itself():
    fields = REQUESTS + "checks: [{same: responses, of: /slow}, {max_latency_ms: 30, of: GET /fast}]"
    verdict = submit(coding(server(), fields), server(fast=""))
    assert verdict.score == 0.5
    assert "GET /fast is never answered" in said(verdict)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (server(slow=f"{SPIN} res.end('slow')"), "behind the handler of GET /slow?a=1, which holds the loop with a"),
        (server(slow=f"setImmediate(() => {{ {SPIN} res.end('slow'); }})"), "behind the handler of GET /slow?a=1"),
        (
            server(fast=f"{SPIN} res.end('fast')"),
            "handler is busy with a loop that waits for the clock (main.js, line 3)",
        ),
        (server(fast="setTimeout(() => res.end('fast'), 99)"), "It lies unread for"),
    ],
)
def test_a_late_answer_is_told_what_held_it_up(answer, words):
    assert words in said(submit(coding(server(), LATENCY), answer))


def test_a_promise_does_not_unblock_an_express_server():
    folder = built_in("the-stalled-health-check")
    verdict = submit(Exercise.from_folder(folder), (folder / "wrong/in-a-promise/main.js").read_text())
    assert "behind the handler of GET /quote?depth=40, which holds the loop with recursion (quote.js" in said(verdict)
    assert Misconception.ASYNC_IS_PARALLEL in verdict.misconceptions


def app(handler):
    sha1 = "const sha1 = (text) => require('crypto').createHash('sha1').update(text).digest('hex');"
    return f"{sha1}\nrequire('express')().get('/', (req, res) => {{ {handler} }}).listen(80);"


@pytest.mark.parametrize("body", ["'ok'", "'x'.repeat(5000)"])
@pytest.mark.parametrize(
    ("solution", "answer", "passes"),
    [
        ("res.send(body)", "res.end(body)", True),
        ("res.end(body)", "res.send(body)", True),
        ("sha1(body); res.send(body)", "res.end(body); sha1(body)", True),
        ("sha1(body); res.end(body)", "res.send(body)", False),
        ("res.send(body)", "sha1(body); res.send(body)", False),
    ],
)
def test_the_hash_that_express_makes_for_an_etag_is_not_the_programs_work(body, solution, answer, passes):
    solution, answer = (app(f"const body = {body}; {each}") for each in (solution, answer))
    exercise = coding(solution, "requests: [/, 50ms /]\nchecks: [same: responses, same: work]")
    assert (submit(exercise, answer).status is Status.CORRECT) == passes


def test_ignored_backpressure_is_traced_to_its_write():
    folder = built_in("the-export-that-ate-the-memory")
    verdict = submit(Exercise.from_folder(folder), (folder / "main.js").read_text())
    assert "the writable side of a Writable, with 1,500,000 bytes (main.js, line 5)" in said(verdict)


def test_a_hidden_scenario_keeps_its_requests_to_itself():
    exercise = coding(
        server(fast="res.end(req.headers.key)"),
        "requests: [{send: 1s /a, headers: {Key: x}}]\n"
        "scenarios: [{name: open}, {name: shut, hidden: true, requests: [{send: /secret, headers: {Key: y}}]}]",
    )
    guess = server(fast="res.end('x')")
    verdict = submit(exercise, guess)
    (run,) = run_scenarios(instance_of(exercise).parts[0], PartAnswer(files={"main.js": guess}))
    ((shown,),) = (each.requests for each in question_of(exercise).scenarios)

    assert "hidden scenario" in said(verdict)
    assert "secret" not in f"{verdict} {question_of(exercise)} {run}"
    assert (shown.at_ms, shown.line, shown.details) == (1000, "GET /a", ("Key: x",))
    assert run.ending is None
    assert run.responses[0].startswith("GET /a gets status 200 and “x”, after")


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ("requests: [health]", r"requests\[0\].*A request is written"),
        ("requests: [{send: /, headers: {Content-Length: 1}}]", "Leave out the Content-Length"),
        ("checks: [{same: responses}]", "No request is sent"),
        (REQUESTS + "checks: [{max_latency_ms: 9, of: /fats}]", "No request for /fats"),
        (REQUESTS + "checks: [{max_latency_ms: 9, thread: main}]", "outside the program"),
    ],
)
def test_an_author_is_told_of_a_mistake(fields, reason):
    with pytest.raises(ExerciseError, match=reason):
        coding(server(), fields)


@pytest.mark.parametrize(
    ("solution", "fields", "reason"),
    [
        (server(fast="setTimeout(() => res.end(), 15)"), LATENCY, "ms. Allow at least 3 times"),
        (server(fast="res.end('x'.repeat(5000))"), REQUESTS + "checks: [{max_bytes_buffered: 9000}]", "bytes. Allow"),
        (server(fast=""), REQUESTS, "It never answers GET /fast"),
    ],
)
def test_verify_wants_a_margin_and_every_answer(solution, fields, reason):
    assert reason in verify(coding(solution, fields)).problems[0].message


def test_real_node_finds_the_checkouts_packages(node24):
    assert node_process.run_on_node(node24, EXPRESS).stdout == "function function\n"


def test_a_program_that_cannot_be_compared_says_why(node24, monkeypatch, tmp_path):
    monkeypatch.setattr(node_process, "_NODE_MODULES", tmp_path)
    assert "needs express and piscina" in real_node.compare_with_node(node24, "main.js", EXPRESS).notes[0]
    assert "would take more than 10 s" in compared(node24, server(), "11s /late").notes[0]
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "refuses its port" in compared(node24, server(), "/", port=taken.getsockname()[1]).notes[0]


def compared(node, source, *requests, port=0):
    files = {"main.js": source.replace("listen(80)", f"listen({port}, '127.0.0.1')")}
    return real_node.compare_with_node(node, "main.js", Program(files, requests=list(map(Request.parse, requests))))


@pytest.mark.parametrize(
    "source",
    [
        server(slow=f"{SPIN} console.log('spun'); res.end('é'.repeat(50000))", fast="req.pipe(res)"),
        server(slow="", fast="res.writeHead(404).end()"),
        server(fast="req.socket.destroy()"),
        f"const cluster = require('cluster'); if (cluster.isPrimary) cluster.fork(); else {server()}",
    ],
    ids=["blocking", "unanswered", "reset", "cluster"],
)
def test_a_server_on_real_node_is_sent_its_clients_requests(node24, source):
    assert compared(node24, source, "/slow", '10ms /fast {"a":1}') == Report()


@pytest.mark.parametrize(
    ("fast", "told"),
    [("res.end(__dirname)", "gave GET /fast status 200 and '/"), ("console.log(__dirname); res.end()", "printed '/")],
)
def test_a_server_that_answers_or_prints_otherwise_on_real_node_is_reported(node24, fast, told):
    (problem,) = compared(node24, server(fast=fast), "/fast").problems
    assert told in problem.message
