"""Simulated clients, and the servers that they call."""

import json
import pickle

import pytest

from benchmarks.scaling import SERVERS
from simulator import Program, ProgramError, Request, StopReason, Trace, explore, simulate, spans
from simulator.kernel.clock import MS, SECOND
from simulator.trace import JobQueued, JobStarted, Phase, Queued, Started
from tests.simulator.helpers import printed, program, run


def server(handler, port=3000):
    return f"require('http').createServer(async (request, response) => {{ {handler} }}).listen({port});\n"


def exchanges(source, *requests):
    return spans.exchanges(run(source, requests=requests).trace)


def test_a_request_arrives_as_it_was_written_and_its_response_is_in_the_trace():
    echo = """const { method, url, headers } = request, body = `${await request.toArray()}`;
        response.writeHead(201, { 'X-Seen': headers['x-name'] }).write(JSON.stringify([method, url, body]));
        response.end();"""
    request = Request("/echo?a=1", 50, "put", {"X-Name": "Looplab"}, "héllo")
    result = run(server(echo), requests=[request])
    (exchange,) = spans.exchanges(result.trace)
    assert (exchange.route, exchange.sent.port, exchange.response.status) == ("/echo", 3000, 201)
    assert json.loads(exchange.response.body) == ["PUT", "/echo?a=1", "héllo"]
    assert ("x-seen", "Looplab") in exchange.response.headers
    assert exchange.sent.time < exchange.read.time < exchange.response.time < exchange.sent.time + 10 * MS
    assert not result.trace.of(JobQueued)
    assert Trace.from_json(result.trace.to_json()) == result.trace


def test_time_counts_from_the_listen_of_the_port_that_a_request_names():
    source = server("response.end('one')") + f"setTimeout(() => {{ {server('response.end(`two`)', 4000)} }}, 1000);"
    found = exchanges(source, Request(at_ms=20, port=4000), Request(at_ms=20), Request(port=5000))
    assert [(each.sent.request, each.response.body) for each in found] == [(1, "one"), (0, "two")]
    assert found[1].sent.time - found[0].sent.time == pytest.approx(SECOND, abs=5 * MS)


@pytest.mark.parametrize(
    ("source", "errors"),
    [
        (server("request.socket.destroy()"), ["ECONNRESET", "ECONNRESET"]),
        (server("response.write('half', () => response.destroy())"), ["ECONNRESET", "ECONNRESET"]),
        ("const s = " + server("response.end(); s.close(); setTimeout(() => {}, 500)"), [None, "ECONNREFUSED"]),
        ("require('net').createServer((socket) => socket.end('hello\\r\\n\\r\\n')).listen(1)", ["EPROTO", "EPROTO"]),
    ],
)
def test_a_request_that_fails_says_how(source, errors):
    found = exchanges(source, Request(), Request(at_ms=100))
    assert [each.failure and each.failure.error for each in found] == errors
    assert [each.latency is None for each in found] == [bool(error) for error in errors]


def test_a_slow_client_fills_the_buffer_of_a_handler_that_ignores_backpressure():
    def peak(wait):
        handler = f"for (let i = 0; i < 100; i++) if (!response.write(Buffer.alloc(1e5))) {wait}; response.end();"
        trace = run(server(handler), requests=[Request(bytes_per_second=1_000_000)]).trace
        (exchange,) = spans.exchanges(trace)
        assert (exchange.response.size, len(exchange.response.body)) == (10_000_000, 65_536)
        assert exchange.latency == pytest.approx(10 * SECOND, rel=0.02)
        return spans.peak_buffered(trace).overall

    assert peak("await require('events').once(response, 'drain')") < 200_000 < 10_000_000 <= peak("")


def test_a_blocking_route_holds_up_the_others_and_shows_as_loop_delay():
    trace = simulate(SERVERS["Express, blocking"]).trace
    report, health = spans.exchanges(trace)
    assert (json.loads(report.response.body), health.response.body) == ({"value": 1134903170}, "ok")
    assert health.read.time > report.response.time > health.sent.time + 5 * SECOND
    delays = [sample.delay for sample in spans.loop_delay(trace) if sample.time > health.sent.time]
    assert delays[0] == pytest.approx(health.latency, rel=0.02)
    assert delays == sorted(delays, reverse=True)


@pytest.mark.parametrize("name", ["Express with Piscina", "Express in a cluster of 2"])
def test_work_on_another_thread_leaves_the_other_routes_quick(name):
    result = simulate(SERVERS[name])
    report, health = spans.exchanges(result.trace)
    assert result.stopped.reason is StopReason.HORIZON
    assert health.latency < 10 * MS < 5 * SECOND < report.latency
    assert max(sample.delay for sample in spans.loop_delay(result.trace) if sample.time > report.sent.time) < 10 * MS


def test_express_parses_bodies_serves_files_and_handles_errors():
    source = """const express = require('express'), app = express();
        app.use(express.json(), express.static('public'));
        app.post('/users/:id', ({ params, query, body }, response) => response.json({ ...params, ...query, ...body }));
        app.get('/fail', async () => { throw new Error('no'); });
        app.use((error, request, response, next) => response.status(error.status ?? 500).send(error.name));
        app.listen(3000);"""
    texts = ['/users/7?q=1 {"a":2}', "/users/7 {", "/a.txt", "/fail", "/missing"]
    trace = run(source, files={"public/a.txt": "a file"}, requests=list(map(Request.parse, texts))).trace
    answers = [(each.response.status, each.response.body) for each in spans.exchanges(trace)]
    assert answers[:4] == [(200, '{"id":"7","q":"1","a":2}'), (400, "SyntaxError"), (200, "a file"), (500, "Error")]
    assert answers[4][0] == 404


def test_a_cluster_deals_connections_in_turn_and_each_process_has_its_own_pool():
    handler = "require('crypto').pbkdf2('a', 'b', 1e6, 8, 'sha1', () => response.end(`${cluster.worker.id}`))"
    source = f"""const cluster = require('cluster');
        if (cluster.isPrimary) for (const size of [1, 2]) cluster.fork({{ UV_THREADPOOL_SIZE: size }});
        else {server(handler)}"""
    trace = run(source, requests=[Request(at_ms=100 + 20 * index) for index in range(4)]).trace
    assert [each.response.body for each in spans.exchanges(trace)] == ["1", "2", "1", "2"]
    assert {(job.thread, job.pool_size) for job in trace.of(JobStarted)} == {(1, 1), (2, 2)}
    assert spans.processes(trace) == {0: 0, 1: 1, 2: 2}


def test_requests_far_apart_do_not_race_but_one_near_a_timer_does():
    def outputs(timer_ms):
        source = server("console.log(request.url); response.end();")
        source += f"setTimeout(() => console.log('timer'), {timer_ms});"
        found = explore(program(source, requests=[Request("/a", 100), Request("/b", 100), Request("/c", 300)]))
        assert found.complete
        return {" ".join(outcome.stdout.split()) for outcome in found.outcomes}

    assert outputs(200) == {"/a /b timer /c"}
    assert outputs(300) == {"/a /b timer /c", "/a /b /c timer"}


def test_each_callback_of_a_socket_runs_in_its_phase():
    source = """const net = require('net'), server = net.createServer((socket) => socket.resume()).listen(1);
        net.connect(1, '127.0.0.1').end('x').resume().on('close', () => server.close());"""
    trace = run(source).trace
    names = {event.task: event.api for event in trace.of(Queued)}
    phases = {names[event.task]: event.phase for event in trace.of(Started) if event.queue in ("io", "close")}
    in_poll = dict.fromkeys(["socket connection", "socket connect", "socket data", "socket end"], Phase.POLL)
    assert phases == in_poll | {"shutdown": Phase.PENDING, "close": Phase.CLOSE}


def test_other_hosts_cannot_be_reached_and_only_a_name_uses_the_pool():
    source = """require('http').get('http://192.0.2.1').on('error', (error) => console.log(error.code));
        for (const url of ['https://example.com', 'http://nowhere.invalid'])
          await fetch(url).catch((error) => console.log(error.message, error.cause.code));"""
    source = f"import {{ createRequire }} from 'module'; const require = createRequire(import.meta.url); {source}"
    result = run(source, entry="main.mjs")
    assert result.stdout.splitlines() == ["ENETUNREACH", "fetch failed ENETUNREACH", "fetch failed ENOTFOUND"]
    assert [job.parameters for job in result.trace.of(JobQueued)] == [
        "hostname=example.com",
        "hostname=nowhere.invalid",
    ]


def test_a_port_is_free_again_once_the_thread_that_had_it_has_ended():
    source = """const { Worker } = require('worker_threads'), listen = () => require('net').createServer().listen(80);
        const worker = new Worker(`(${listen})()`, { eval: true });
        setTimeout(() => listen().on('error', (error) => worker.terminate(console.log(error.code))), 500);
        worker.on('exit', () => listen().unref().on('listening', () => console.log('listening')));"""
    assert printed(source) == ["EADDRINUSE", "listening"]


@pytest.mark.parametrize(
    ("text", "request_"),
    [
        ("/health", Request("/health")),
        ("1.5s delete :8080/a?b=1", Request("/a?b=1", 1500, "DELETE", port=8080)),
        ("20 /sum [1, 2]", Request("/sum", 20, "POST", {"Content-Type": "application/json"}, "[1, 2]")),
    ],
)
def test_a_request_can_be_written_on_one_line(text, request_):
    assert Request.parse(text) == request_


@pytest.mark.parametrize(
    "settings",
    [
        {"path": "health"},
        {"path": "/a b"},
        {"method": "GET /"},
        {"at_ms": float("nan")},
        {"port": 0},
        {"bytes_per_second": 0},
        {"headers": {"a": "1\r\nb: 2"}},
        {"headers": {"Content-Length": "1"}},
    ],
)
def test_what_is_not_a_request_is_refused(settings):
    with pytest.raises(ProgramError):
        Request(**settings)


def test_requests_are_part_of_a_program_and_their_number_is_limited():
    one = Program({"main.js": ""}, requests=[Request()])
    assert pickle.loads(pickle.dumps(one)) == one != Program({"main.js": ""})
    with pytest.raises(ProgramError, match="at most 500 requests"):
        Program({"main.js": ""}, requests=[Request()] * 501)
