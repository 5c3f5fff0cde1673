import pytest

from simulator import Request, StopReason
from simulator.kernel.clock import SECOND
from simulator.trace import BeatsSkipped
from tests.simulator.helpers import WORKER, printed, run

SERVER = "require('http').createServer((request, response) => { HANDLER }).listen(3000);\n"
SLEEP = "const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));\n"


@pytest.mark.parametrize(
    "source",
    [
        "setInterval(() => console.log('beat'), 1000);",
        "(function again() { setTimeout(() => again(console.log('beat')), 1000); })();",
        f"{SLEEP} (async () => {{ for (;;) console.log(await sleep(1000) ?? 'beat'); }})();",
        "const dog = setTimeout(() => {}, 5000); setInterval(() => dog.refresh(console.log('beat')), 1000);",
    ],
)
def test_a_heartbeat_ends_at_the_horizon_however_it_is_written(source):
    result = run(source)
    assert (result.stopped.reason, result.exit_code) == (StopReason.HORIZON, None)
    assert result.stdout.count("beat") in (1000, 1001)  # a chain's first link is started from another place
    assert "horizon" in result.stopped.message


def test_a_server_that_nobody_calls_ends_at_once_and_names_its_port():
    result = run(SERVER.replace("HANDLER", ""))
    assert result.stopped.reason is StopReason.HORIZON
    assert "port 3000" in result.stopped.message
    assert result.duration < SECOND


def test_a_server_with_a_heartbeat_ends_soon_after_its_last_answer_and_the_work_that_follows_it():
    handler = "response.end(); setTimeout(() => console.log('logged', request.url), 5000);"
    source = SERVER.replace("HANDLER", handler) + "setInterval(() => {}, 100);"
    result = run(source, requests=[Request("/a"), Request("/b", 200_000)])
    assert result.stdout == "logged /a\nlogged /b\n"
    assert "Every request has been answered" in result.stopped.message
    assert 205 * SECOND < result.duration < 210 * SECOND


def test_a_request_that_is_never_answered_is_named_at_the_horizon():
    assert "Not every request" in run(SERVER.replace("HANDLER", ""), requests=[Request()]).stopped.message


def test_a_server_whose_own_thread_is_stuck_is_not_idle():
    assert run(SERVER.replace("HANDLER", "while (true);"), requests=[Request()]).stopped.reason is StopReason.ENDLESS


COUNT = "let n = 0; process.on('exit', () => console.log(n));\n"


@pytest.mark.parametrize(
    ("source", "beats"),
    [
        ("setTimeout(() => n++, 3_600_000);", 1),
        ("const beat = setInterval(() => ++n < 1000 || clearInterval(beat), 60_000);", 1000),
        ("const beat = setInterval(() => ++n < 3000 || clearInterval(beat), 1);", 3000),
        ("const beat = setInterval(() => n++, 1000); setTimeout(() => clearInterval(beat), 1_500_700);", 1500),
        ("for (let i = 0; i < 400; i++) (async () => { for (const _ of 'abcd') await sleep(6e4 + i); n++; })();", 400),
        ("const t = setInterval(() => {}, 50); (async () => { while (++n < 90) await sleep(1e3); t.close(); })();", 90),
    ],
)
def test_a_program_that_ends_is_not_cut(source, beats):
    assert printed(COUNT + SLEEP + source) == [str(beats)]


def test_a_heartbeat_that_waits_for_months_of_work_loses_beats_and_says_so():
    source = f"""{WORKER} const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2));
        if (isMainThread) {{
          let answer;
          const beat = setInterval(() => answer && clearInterval(beat, console.log(answer)), 100);
          new Worker(__filename).on('message', (value) => (answer = value));
        }} else parentPort.postMessage(fib(74));"""
    result = run(source, fuel=2_000_000_000)
    assert (result.stdout, result.exit_code) == ("1304969544928657\n", 0)
    assert sum(event.beats for event in result.trace.of(BeatsSkipped)) == pytest.approx(result.duration / 1e8, rel=1e-3)
