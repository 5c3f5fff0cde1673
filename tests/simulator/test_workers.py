import pytest

from simulator import StopReason, explore, spans
from simulator.trace import Exited, MessageSent
from tests.simulator.helpers import WORKER, orders, printed, program, run

FIB = "const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2));"


def test_the_trace_counts_the_bytes_copied_moved_and_shared():
    sent = run("""const { port1 } = new MessageChannel();
        const bytes = new Uint8Array(1e6);
        port1.postMessage(bytes.subarray(0, 4));
        port1.postMessage(new SharedArrayBuffer(64));
        port1.postMessage(bytes);
        port1.postMessage(bytes, [bytes.buffer]);""").trace.of(MessageSent)
    assert [(round(e.copied, -3), e.moved, e.shared) for e in sent] == [
        (1e6, 0, 0),
        (0, 0, 64),
        (1e6, 0, 0),
        (0, 1e6, 0),
    ]
    assert sent[0].digest != sent[2].digest == sent[3].digest
    assert [event.place.line for event in sent] == [3, 4, 5, 6]


def test_a_clone_costs_time_by_the_byte_and_a_transfer_does_not():
    cloned, moved = (
        float(
            *printed(f"""const b = new ArrayBuffer(10 << 20), t = performance.now();
            structuredClone(b, {{ transfer: {transfer} }}); console.log(performance.now() - t);""")
        )
        for transfer in ("[]", "[b]")
    )
    assert cloned == pytest.approx(4, rel=0.1)
    assert moved < 0.1


@pytest.mark.parametrize(("cores", "seconds"), [(8, 0.63), (4, 1.26), (1, 5.04)])
def test_workers_beyond_the_cores_share_them(cores, seconds):
    source = f"{WORKER}{FIB} if (isMainThread) for (let i = 0; i < 8; i++) new Worker(__filename); else fib(40);"
    assert run(source, cores=cores).duration / 1e9 == pytest.approx(seconds, rel=0.06)


def test_months_of_work_end_with_the_idle_workers_named():
    result = run(f"""{WORKER}{FIB}
        if (isMainThread) new Worker(__filename).on('message', console.log).postMessage(74);
        else parentPort.on('message', (n) => parentPort.postMessage(fib(n)));""")
    assert result.stdout == "1304969544928657\n"
    assert result.stopped.reason is StopReason.IDLE
    assert "idle workers keep it alive" in result.stopped.message
    assert result.duration / 86400e9 == pytest.approx(93, rel=0.01)


def test_terminate_ends_a_computation_when_it_is_called():
    result = run(f"""{WORKER}{FIB}
        if (isMainThread) {{ const w = new Worker(__filename); setTimeout(() => w.terminate(), 500); }}
        else {{ fib(50); console.log('never'); }}""")
    assert [(event.thread, event.code) for event in result.trace.of(Exited)] == [(1, 1), (0, 0)]
    assert max(span.end for span in spans.busy(result.trace) if span.thread) == pytest.approx(505e6, rel=0.01)


def test_terminate_races_a_worker_s_start_and_its_end():
    source = f"""{WORKER}
        if (isMainThread) {{
          const worker = new Worker(__filename).on('message', console.log).on('exit', console.log);
          setTimeout(() => worker.terminate(), 25);
        }} else {{ parentPort.postMessage('begun'); setTimeout(() => parentPort.postMessage('done'), 8); }}"""
    outcomes = explore(program(source)).outcomes
    assert {"0", "begun 1", "begun done 0"} <= {" ".join(outcome.stdout.split()) for outcome in outcomes}


def test_a_late_online_listener_may_miss_the_event():
    source = f"""{WORKER}
        if (isMainThread) {{
          const worker = new Worker(__filename);
          setTimeout(() => worker.on('online', () => console.log('online')), DELAY);
        }} else setTimeout(() => {{}}, 1000);"""
    assert orders(source.replace("DELAY", "20")) == {"online": False, "": False}
    assert orders(source.replace("DELAY", "400")) == {"": False}


def test_a_worker_s_lines_are_traced_to_the_callback_that_wrote_them():
    trace = run(f"{WORKER}if (isMainThread) new Worker(__filename);\nelse setImmediate(() => console.log('w'));").trace
    assert [(line.text, line.callback, line.place.line) for line in trace.lines] == [("w", "immediate", 3)]
