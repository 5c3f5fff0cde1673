"""Streams: their trips to the pool, what the trace says they buffer, and what loading them costs."""

import pytest

from simulator import StopReason, Trace
from simulator.kernel.clock import MS
from simulator.spans import peak_buffered
from simulator.trace import Buffered, JobQueued
from tests.simulator.helpers import printed, run

MODULES = "const fs = require('fs'), zlib = require('zlib'), { Readable, Writable } = require('stream');\n"
SLOW_SINK = MODULES + "const sink = new Writable({ write: (chunk, encoding, done) => setImmediate(done) });\n"
KIB = 1024


def trips(source):
    return [job.api for job in run(MODULES + source).trace.of(JobQueued)]


def test_a_read_stream_opens_reads_until_a_read_is_empty_and_closes():
    source = "fs.writeFileSync('a', Buffer.alloc(130 * 1024)); fs.createReadStream('a').resume();"
    assert trips(source) == ["fs.open", *["fs.read"] * 4, "fs.close"]


def test_a_write_stream_merges_the_writes_that_waited():
    source = """const file = fs.createWriteStream('a');
        setTimeout(() => { for (const c of 'abc') file.write(c); file.end(); }, 50);"""
    assert trips(source) == ["fs.open", "fs.write", "fs.write", "fs.close"]


def test_a_zlib_stream_makes_a_trip_for_each_full_output_buffer():
    source = "zlib.createGunzip().end(zlib.gzipSync(Buffer.alloc(1 << 20))).resume();"
    assert trips(source) == ["zlib.createGunzip"] * 66


def test_every_trip_of_a_stream_is_put_down_to_the_line_that_made_it():
    jobs = run(MODULES + "\nfs.createReadStream(__filename).resume();").trace.of(JobQueued)
    assert {job.place.line for job in jobs} == {3}


def test_ignoring_backpressure_shows_in_the_peak_with_few_events():
    trace = run(SLOW_SINK + "for (let i = 0; i < 1000; i++) sink.write(Buffer.alloc(1024));").trace
    peaks = peak_buffered(trace)
    assert peaks.overall == 1000 * KIB
    assert [(event.name, event.side, event.size) for event in peaks.streams] == [("Writable", "writable", 1000 * KIB)]
    assert len(trace.of(Buffered)) < 200
    assert trace.of(Buffered)[-1].size == 0
    assert Trace.from_json(trace.to_json()) == trace


def test_respecting_backpressure_keeps_the_peak_at_the_mark():
    source = "Readable.from(Array(300).fill(Buffer.alloc(1024))).pipe(sink);"
    assert peak_buffered(run(SLOW_SINK + source).trace).streams[0].size == 64 * KIB


def test_the_overall_peak_adds_up_only_what_is_held_at_one_time():
    source = """const [a, b, c] = [1, 2, 3].map(() => new Readable({ read() {} }));
        a.push(Buffer.alloc(5000)); b.push(Buffer.alloc(3000)); a.read(); b.destroy();
        setImmediate(() => c.push(Buffer.alloc(6000)));"""
    peaks = peak_buffered(run(MODULES + source).trace)
    assert (peaks.overall, [event.size for event in peaks.streams]) == (8000, [6000, 5000, 3000])


def test_what_a_sink_takes_at_once_is_not_buffered():
    source = "new Writable({ write: (chunk, encoding, done) => done() }).write(Buffer.alloc(1e6));"
    assert peak_buffered(run(MODULES + source).trace).overall == 0


@pytest.mark.parametrize(
    "trick",
    [
        "Object.defineProperty(chunk, 'length', { value: 1 });",
        "Object.defineProperty(sink._writableState, 'length', { get: () => 0, set() {} });",
        "Object.defineProperty(sink, 'constructor', { get() { throw 1; } });",
        "Math.abs = Math.max = () => 0; require('util').types.isTypedArray = () => false;",
    ],
)
def test_a_program_cannot_make_its_buffers_look_smaller(trick):
    source = f"const chunk = Buffer.alloc(10000); {trick} for (let i = 0; i < 50; i++) sink.write(chunk);"
    assert peak_buffered(run(SLOW_SINK + source).trace).overall == 500_000


def test_stdin_is_empty():
    source = "import { stdin } from 'process'; stdin.on('data', console.log).on('end', () => console.log('end'));"
    assert printed(source, entry="main.mjs") == ["end"]


def test_a_corked_stdout_holds_back_console_log():
    source = "process.stdout.cork(); console.log('b'); require('fs').writeSync(1, 'a\\n'); process.stdout.uncork();"
    assert printed(source) == ["a", "b"]


def test_importing_the_modules_that_have_streams_does_not_load_streams():
    imports = "import 'node:fs'; import 'node:zlib'; import 'node:crypto'; import 'node:process';"
    assert run(imports, entry="main.mjs").duration < MS < run("import 'node:stream';", entry="main.mjs").duration


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("for (;;) zlib.createGzip().write('x');", StopReason.MEMORY),
        ("zlib.createBrotliCompress().end(require('crypto').randomBytes(5e6));", StopReason.HOST_WORK),
    ],
)
def test_compressing_too_much_stops_the_run(source, reason):
    assert run(MODULES + source).stopped.reason is reason
