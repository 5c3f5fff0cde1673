"""monitorEventLoopDelay and eventLoopUtilization, on virtual time."""

from simulator import explore
from tests.simulator.helpers import WORKER, printed, program, run

BLOCK = "function block(ms) { const end = Date.now() + ms; while (Date.now() < end); }\n"
MONITOR = "const delay = require('perf_hooks').monitorEventLoopDelay({ resolution: 10 }); delay.enable();\n"


def test_an_idle_day_has_millions_of_beats_and_no_more_events():
    day = "setTimeout(() => console.log(Math.round(delay.count / 1e5), Math.round(delay.max / 1e6)), 864e5);"
    result = run(MONITOR + day)
    assert result.stdout == "86 10\n"
    assert len(result.trace) == len(run("const delay = {};" + day).trace)


def test_a_block_is_one_long_gap():
    source = "setTimeout(block, 50, 10000); setTimeout(() => console.log(delay.max, delay.percentile(50)), 10100);"
    longest, median = map(int, printed(MONITOR + BLOCK + source)[0].split())
    assert (round(longest / 1e8), round(median / 1e6)) == (100, 10)


def test_work_in_slices_lets_the_monitor_beat_between_them():
    source = """let left = 5;
        const report = () => console.log(Math.round(delay.max / 1e8));
        (function slice() { block(100); setImmediate(left-- ? slice : report); })();"""
    assert printed(MONITOR + BLOCK + source) == ["1"]


def test_a_full_pool_shows_in_neither_figure():
    source = """for (let i = 0; i < 8; i++) require('crypto').pbkdf2('a', 'b', 1e5, 64, 'sha512', () => {});
        const { eventLoopUtilization } = performance;
        process.on('exit', () => console.log(delay.max < 11e6, eventLoopUtilization().utilization < 0.1));"""
    assert printed(MONITOR + source) == ["true true"]


def test_a_monitor_adds_no_schedules_to_a_search():
    race = "setTimeout(() => console.log('a')); setImmediate(() => console.log('b')); setTimeout(() => {}, 5000);"
    assert explore(program(MONITOR + race)).schedules == explore(program(race)).schedules


def test_a_parent_sees_how_busy_its_worker_is():
    source = """if (isMainThread) {
            const { performance } = new Worker(__filename).on('exit', () => report());
            const report = () => console.log(performance.eventLoopUtilization().utilization.toFixed(1));
            for (const delay of [0, 200, 1000]) setTimeout(report, delay);
        } else { block(400); setTimeout(() => {}, 1000); }"""
    assert printed(WORKER + BLOCK + source) == ["0.0", "1.0", "0.4", "0.0"]
