"""Ways of burning time take their true virtual time and almost no fuel, and change no result."""

import random

import pytest

from simulator import Program, limits
from simulator.kernel.clock import Clock
from simulator.process import Process
from tests.simulator.helpers import orders, printed

FIB = "function fib(n) { if (n < 2) return n; return fib(n - 1) + fib(n - 2); }"


@pytest.mark.parametrize(
    ("source", "seconds"),
    [
        (f"{FIB} fib(45);", 6.98),
        ("const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2)); fib(40); fib(40);", 1.26),
        ("for (let i = 0; i < 1e9; i++) {}", 0.245),
        ("const n = 1e9; let i = 0; while (i < n) i++ // count", 0.245),
        ("const end = Date.now() + 10000; while (Date.now() < end);", 10),
        ("const start = performance.now(); while (performance.now() - start < 10000) {}", 10),
        ("const start = new Date(); do { Math.sqrt(Math.random()); } while (new Date() - start < 3000);", 3),
        ("const now = () => Date.now(); const t = now(); for (;;) if (now() - t >= 5000) break;", 5),
        ("const t = process.hrtime.bigint(); while (process.hrtime.bigint() - t < 2_000_000_000n);", 2),
        ("const end = Date.now() + 3600_000; while (Date.now() < end);", 3600),
        ("const end = Date.now() + 500; (function f() { if (Date.now() < end) process.nextTick(f); })();", 0.5),
    ],
)
def test_heavy_work_takes_its_true_time_and_little_fuel(source, seconds):
    process = Process(Program({"main.js": source}), Clock({}))
    assert process.run().duration / 1e9 == pytest.approx(seconds, rel=0.01)
    assert process.meter.fuel < limits.FUEL / 4


def test_skipped_sums_round_as_doubles_do():
    assert printed("let sum = 0; for (let i = 0; i < 1e9; i++) sum += i; console.log(sum);") == ["499999999067109000"]
    chance = random.Random(1)
    for _ in range(12):
        start, first, laps = 2**53 - chance.randrange(1, 10**9), chance.randrange(10**13), chance.randrange(2000, 30000)
        total = float(start)
        for term in range(first, first + laps):
            total += term
        source = f"let s = {start}; for (let i = {first}; i < {first + laps}; i++) s += i; console.log(BigInt(s) + '');"
        assert printed(source) == [str(int(total))]


@pytest.mark.parametrize(
    ("source", "line"),
    [
        (
            "let calls = 0; const f = (n) => (calls++, n < 2 ? n : f(n - 1) + f(n - 2)); f(10); console.log(calls);",
            "177",
        ),
        (f"{FIB} let calls = 0; const f = fib; fib = (n) => (calls++, f(n)); fib(10); console.log(calls);", "177"),
        ("let k = 1; const f = (n) => (n < 2 ? k : f(n - 1) + f(n - 2)); f(5); k = 2; console.log(f(5));", "16"),
        ("let s = ''; for (let i = 0; i < 2000; i++) s += 1; console.log(s.length);", "2000"),
        ("let n = 0; const o = { get more() { return ++n < 50; } }; while (o.more); console.log(n);", "50"),
        ("let i = 0; const end = Date.now() + 50; while (i < 100 && Date.now() < end) i++; console.log(i);", "100"),
    ],
)
def test_code_that_only_looks_skippable_is_run(source, line):
    assert printed(source) == [line]


def test_marks_do_not_show_in_a_function_s_text():
    texts = [FIB, "async (x) => await x", "() => { while (Date.now() < 0); }", "() => import('node:fs')"]
    assert printed(f"for (const f of [{', '.join(texts)}]) console.log(`${{f}}`);") == texts


@pytest.mark.parametrize(
    ("spin", "expected"), [(10, {"timer immediate", "immediate timer"}), (12, {"timer immediate"})]
)
def test_a_spin_on_the_date_may_be_up_to_a_millisecond_short(spin, expected):
    source = f"""setTimeout(() => console.log('timer'), 10); setImmediate(() => console.log('immediate'));
        const end = Date.now() + {spin}; while (Date.now() < end);"""
    assert set(orders(source)) == expected
