"""What we assume of the pinned wasmtime and QuickJS builds."""

import multiprocessing
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

from simulator.engine.image import Image, image
from simulator.engine.sandbox import SLICE, State
from simulator.kernel.clock import Clock
from simulator.process import Process
from tests.simulator.helpers import printed, program, run

SOURCE = "for (let i = 0; i < 3; i++) setTimeout(async () => console.log(await i), 10);"


def test_a_guest_parks_at_once_and_parking_is_not_counted_as_fuel():
    box = image().acquire()
    assert (box.resume(), box.state) == ([], State.WAITING)
    assert 0 < box.fuel < SLICE / 100
    image().release(box)


def test_a_used_sandbox_burns_exactly_the_fuel_of_a_new_one():
    def fuel(box):
        box.resume()
        box.reply(["exit"])
        assert box.resume()[-1] == ["done", False]
        return box.fuel

    boxes = [image().acquire() for _ in range(12)]
    assert len(set(map(fuel, boxes))) == 1
    for box in boxes:
        image().release(box)
    used = image().acquire()
    assert used in boxes
    assert fuel(used) == boxes[-1].fuel


def test_a_used_sandbox_has_exactly_the_memory_of_a_new_one():
    """So even a guest that broke out of its engine would find nothing of an earlier program."""
    stock = Image()

    def memory():
        box = stock.acquire()
        contents = bytes(box.view(0, box.memory_size))
        stock.release(box)
        return box, contents

    first, new = memory()
    text = "'8675309, '.repeat(1e5)"
    source = f"""// {"8675309, " * 100_000}
        const deep = (n, text) => (n ? [deep(n - 1, text)] : console.error(text));
        deep(5000, globalThis.kept = {text});"""
    with patch("simulator.isolate.image", return_value=stock):
        assert run(source).exit_code == 0
    again, used = memory()
    assert again is first
    assert b"8675309" not in used
    assert used == new


def test_the_engine_s_job_list_is_read_correctly():
    trace = run("for (let i = 0; i < 500; i++) queueMicrotask(() => queueMicrotask(() => {}));").trace
    assert sum(getattr(event, "api", "") == "queueMicrotask" for event in trace) == 1000


def test_a_forked_child_can_simulate():
    expected = printed(SOURCE)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(printed, [SOURCE]).get(60) == expected


def test_real_threads_can_simulate_at_once():
    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(lambda _: run(SOURCE).trace, range(40))) == {run(SOURCE).trace}


def test_a_slice_may_end_anywhere_in_a_callback_s_last_requests():
    source = """let laps = FROM;
        (function again() {
          for (let i = laps; i > 0; i--);
          if (++laps < TO) setImmediate(again);
        })();"""

    def fuel(first, last):
        process = Process(program(source.replace("FROM", str(first)).replace("TO", str(last))), Clock({}))
        assert process.run().stopped is None
        return process.meter.fuel

    fill_a_slice = SLICE * 1000 // (fuel(2000, 0) - fuel(1000, 0))
    assert fuel(fill_a_slice - 700, fill_a_slice) > 600 * SLICE
