"""What we assume of the pinned wasmtime and QuickJS builds."""

import multiprocessing
from concurrent.futures import ThreadPoolExecutor

from simulator.engine.image import image
from simulator.engine.sandbox import SLICE, State
from tests.simulator.helpers import printed, run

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
