import json
from pathlib import Path

import pytest

from simulator import Budget, Program, Trace, explore, spans
from simulator.trace import Cancelled, Finished, Frame, Phase, Printed, Queue, Queued, Started
from tests.simulator.helpers import run

SOURCE = """function say(text) { console.log(text); }
setTimeout(async () => {
  say('timer');
  setImmediate(() => say('immediate'));
  process.nextTick(() => say('tick'));
  await null;
  say('await');
}, 5);
Promise.resolve().then(() => say('then'));
clearTimeout(setTimeout(say, 9));
"""


def test_each_line_knows_its_queue_and_the_callback_that_led_to_it():
    assert [(line.text, line.queue, line.callback) for line in run(SOURCE).trace.lines] == [
        ("then", Queue.MICROTASK, Queue.SCRIPT),
        ("timer", Queue.TIMER, Queue.TIMER),
        ("tick", Queue.TICK, Queue.TIMER),
        ("await", Queue.MICROTASK, Queue.TIMER),
        ("immediate", Queue.IMMEDIATE, Queue.IMMEDIATE),
    ]


def test_queued_work_has_its_line_and_its_cause():
    queued = {event.api: event for event in reversed(run(SOURCE).trace.of(Queued))}
    lines = {api: event.place.line for api, event in queued.items() if event.place}
    assert lines == {"setTimeout": 2, "setImmediate": 4, "process.nextTick": 5, "await": 6, "then": 9}
    assert queued["await"].cause == queued["setImmediate"].cause == queued["setTimeout"].task
    assert queued["setTimeout"].cause == queued["script"].task


def test_output_has_its_call_stack_phase_and_turn():
    timer, immediate = (run(SOURCE).trace.of(Printed)[index] for index in (1, -1))
    assert timer.stack == (Frame("main.js", 1, "say"), Frame("main.js", 3))
    assert (timer.phase, immediate.phase) == (Phase.TIMERS, Phase.CHECK)
    assert immediate.turn == timer.turn + 1


def test_text_without_a_newline_joins_the_next():
    trace = run("process.stdout.write('a'); setImmediate(() => console.log('b\\n\\nc')); console.error('x');").trace
    assert [(line.text, line.queue) for line in trace.lines] == [
        ("ab", "script"),
        ("", "immediate"),
        ("c", "immediate"),
    ]


CONFORMANCE = Path(__file__).parent.parent / "conformance"


def runs(folder):
    """Some runs of each program, under the likely schedule and others."""
    for path in sorted((CONFORMANCE / folder).glob("*js")):
        found = explore(
            Program({path.name: path.read_text()}, path.name), Budget(6), distinguish=lambda run: run.schedule
        )
        yield from ((path, outcome.run) for outcome in found.outcomes)


@pytest.mark.parametrize("folder", ["ordering", "pool", "workers"])
def test_every_trace_is_well_formed_and_survives_json(folder):
    for path, result in runs(folder):
        trace, waiting, running = result.trace, set(), {}
        assert [event.time for event in trace] == sorted(event.time for event in trace)
        assert [line.text for line in trace.lines] == result.stdout.split("\n")[:-1]
        for event in trace:
            if isinstance(event, Queued):
                waiting.add((event.thread, event.task))
            elif isinstance(event, Started | Cancelled):
                assert (event.thread, event.task) in waiting, path
                waiting.remove((event.thread, event.task))
            if isinstance(event, Started):
                assert running.setdefault(event.thread, event.task) == event.task, path
            elif isinstance(event, Finished):
                assert running.pop(event.thread) == event.task, path
        for job in spans.jobs(trace):
            times = [event.time for event in (job.queued, job.started, job.finished, job.delivered) if event]
            assert times == sorted(times), path
        assert result.schedule or Trace.from_json(trace.to_json()) == trace


def test_a_stored_trace_of_version_1_opens():
    text = (Path(__file__).parent / "trace-version-1.json").read_text()
    trace = Trace.from_json(text)
    assert len(trace) == len(json.loads(text)["events"])
    assert [line.text for line in trace.lines] == ["ok"]


@pytest.mark.parametrize(
    "text", ["[]", "{", '{"version": 2, "events": []}', '{"version": 1, "events": [{"type": "x"}]}']
)
def test_what_is_not_a_trace_is_refused(text):
    with pytest.raises(ValueError, match=r"trace|Expecting"):
        Trace.from_json(text)
