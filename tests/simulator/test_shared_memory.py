"""The classic bugs are found within the default budget, and their repairs are cleared."""

import pytest

from benchmarks.scaling import HEAVY
from simulator import StopReason, explore, simulate
from tests.simulator.helpers import WORKER, printed, program, run

LOCKS = """
function lock(i) { while (Atomics.compareExchange(cells, i, 0, 1) !== 0) Atomics.wait(cells, i, 1); }
function unlock(i) { Atomics.store(cells, i, 0); Atomics.notify(cells, i, 1); }
"""


def two_workers(first, second=None):
    return program(f"""{WORKER}
        const cells = isMainThread ? new Int32Array(new SharedArrayBuffer(12)) : workerData.cells;
        {LOCKS}
        if (isMainThread) {{
          for (const id of [1, 2]) new Worker(__filename, {{ workerData: {{ cells, id }} }});
          process.on('exit', () => console.log(cells[2]));
        }} else if (workerData.id === 1) {{ {first} }}
        else {{ {second or first} }}""")


def ending(run):
    return run.stopped.reason.value if run.stopped else run.stdout.strip()


BUGS = {
    "lost update": (two_workers("cells[2]++;"), two_workers("Atomics.add(cells, 2, 1);"), "2", "1"),
    "check, then act": (
        two_workers("if (Atomics.load(cells, 0) === 0) { Atomics.store(cells, 0, 1); Atomics.add(cells, 2, 1); }"),
        two_workers("if (Atomics.compareExchange(cells, 0, 0, 1) === 0) Atomics.add(cells, 2, 1);"),
        "1",
        "2",
    ),
    "lock order": (
        two_workers(*(f"lock({a}); lock({b}); cells[2]++; unlock({b}); unlock({a});" for a, b in ("01", "10"))),
        two_workers("lock(0); lock(1); cells[2]++; unlock(1); unlock(0);"),
        "2",
        "deadlock",
    ),
    "lost wake-up": (
        two_workers(
            "if (Atomics.load(cells, 0) === 0) Atomics.wait(cells, 1, 0); cells[2] = 1;",
            "Atomics.store(cells, 0, 1); Atomics.notify(cells, 1);",
        ),
        two_workers(
            "while (Atomics.load(cells, 0) === 0) Atomics.wait(cells, 0, 0); cells[2] = 1;",
            "Atomics.store(cells, 0, 1); Atomics.notify(cells, 0);",
        ),
        "1",
        "deadlock",
    ),
}


@pytest.mark.parametrize("name", BUGS)
def test_a_bug_is_found_with_a_schedule_that_replays(name):
    broken, _, right, wrong = BUGS[name]
    outcomes = {ending(outcome.run): outcome for outcome in explore(broken).outcomes}
    assert set(outcomes) == {right, wrong}
    assert not outcomes[wrong].rare
    assert ending(simulate(broken, outcomes[wrong].schedule)) == wrong


@pytest.mark.parametrize("name", BUGS)
def test_its_repair_is_cleared(name):
    _, repaired, right, _ = BUGS[name]
    found = explore(repaired)
    assert [ending(outcome.run) for outcome in found.outcomes] == [right]
    assert found.complete


def test_a_deadlock_says_who_waits_for_what():
    stopped = next(o.run.stopped for o in explore(BUGS["lock order"][0]).outcomes if o.run.stopped)
    assert "Worker 1 waits for a notify on index 1 of shared buffer 1" in stopped.message
    assert "Worker 2 waits for a notify on index 0 of shared buffer 1" in stopped.message


@pytest.mark.thorough
def test_four_million_updates_are_exact_with_atomics_and_not_without():
    assert printed(HEAVY["4 workers x 1e6 Atomics.add"]) == ["4000000"]
    assert 1_000_000 <= int(*printed(HEAVY["4 workers x 1e6 plain ++"])) < 4_000_000


def test_a_search_that_batches_accesses_finds_the_lost_update_and_is_not_called_complete():
    found = explore(two_workers("for (let i = 0; i < 500; i++) cells[2]++;"))
    assert not found.complete
    assert min(int(outcome.stdout) for outcome in found.outcomes) < 1000


@pytest.mark.parametrize("spin", ["while (Atomics.load(cells, 0) === 0);", "while (!cells[0]) {}"])
def test_a_spin_on_shared_memory_sleeps_until_it_changes(spin):
    found = explore(two_workers(f"{spin} cells[2] = cells[0];", "setTimeout(() => (cells[0] = 7), 5000);"))
    assert ([outcome.stdout for outcome in found.outcomes], found.complete) == (["7\n"], True)


def test_a_spin_that_nobody_ends_is_reported():
    result = run("const cell = new Int32Array(new SharedArrayBuffer(4));\nwhile (Atomics.load(cell, 0) === 0);")
    assert (result.stopped.reason, result.stopped.place.line) == (StopReason.ENDLESS, 2)
