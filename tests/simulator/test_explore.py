from itertools import permutations

import pytest

from simulator import Budget, Possibility, explore, find_output, simulate
from simulator.trace import JobDelivered
from tests.simulator.helpers import WORKER, orders, program

PAIR = "setTimeout(() => console.log('timer'), 0); setImmediate(() => console.log('immediate'));"
HASHES = "for (const n of 'abcdefgh') require('crypto').pbkdf2('', '', 1e5, 64, 'sha512', () => console.log(n));"


def test_a_timeout_and_an_immediate_race_at_the_top_but_not_after_io():
    assert orders(PAIR) == {"immediate timer": False, "timer immediate": False}
    assert orders(f"require('fs').readFile(__filename, () => {{ {PAIR} }});") == {"immediate timer": False}


@pytest.mark.parametrize(("gap", "expected"), [(1, {"b a": False}), (5, {"b a": True}), (25, {"b a": True}), (40, {})])
def test_how_far_apart_two_timers_must_be(gap, expected):
    source = f"setTimeout(() => console.log('b'), {10 + gap}); setTimeout(() => console.log('a'), 10);"
    assert orders(source) == {"a b": False} | expected


def test_rare_schedules_can_be_left_out():
    found = explore(program("setTimeout(console.log, 20, 'b'); setTimeout(console.log, 10, 'a');"), rare=False)
    assert ([outcome.stdout for outcome in found.outcomes], found.schedules) == (["a\nb\n"], 1)


def test_an_outcome_says_where_it_departs():
    likely, other = explore(program(PAIR)).outcomes
    assert (likely.schedule, likely.explanation) == ((), ())
    assert other.explanation == (
        "A millisecond or more passed before the loop started, so the 1 ms timer from line 1 was already due.",
    )


@pytest.mark.parametrize(
    "source",
    [
        "for (let i = 0; i < 200; i++) setTimeout(console.log, 5, i);",
        "let n = 0; const beat = setInterval(() => ++n < 50 || clearInterval(beat), 1);",
        "(async () => { for (let i = 0; i < 20; i++) await require('fs').promises.readFile(__filename); })();",
        "process.env.UV_THREADPOOL_SIZE = 1; for (let i = 0; i < 50; i++) require('fs').stat('.', () => {});",
    ],
)
def test_turns_that_run_no_code_add_no_schedules(source):
    found = explore(program(source))
    assert found.complete
    assert found.schedules < 10


def test_workers_are_not_interleaved_between_their_messages():
    def schedules(steps):
        return explore(
            program(f"""{WORKER} if (isMainThread) for (let i = 0; i < 2; i++) new Worker(__filename);
                else (async () => {{ for (let i = 0; i < {steps}; i++) await new Promise(setImmediate); }})();""")
        ).schedules

    assert schedules(30) == schedules(3)


def test_a_search_that_is_cut_short_says_so_and_is_the_same_each_time():
    first, second = (explore(program(HASHES), Budget(schedules=60)) for _ in range(2))
    assert (first.complete, first.ordinary_complete, first.schedules) == (False, False, 60)
    assert first == second
    assert explore(program(HASHES), Budget(fuel=1)).schedules == 1


def test_a_small_budget_is_spread_over_the_whole_run():
    outputs = [outcome.stdout.split() for outcome in explore(program(HASHES), Budget(schedules=40)).outcomes]
    assert all(len({lines[place] for lines in outputs}) > 1 for place in range(8))


@pytest.mark.parametrize(
    "source",
    [
        "console.log(Math.random() < 0.5);",
        "const start = Date.now(); setTimeout(() => console.log(Date.now() - start), 100);",
        "let laps = 0; const end = Date.now() + 20; while (Date.now() < end) laps++; console.log(laps);",
    ],
)
def test_output_that_depends_on_chance_or_the_clock_is_never_called_complete(source):
    found = explore(program(source))
    assert not found.complete
    assert len(found.outcomes) > 1
    assert all(simulate(program(source), outcome.schedule) == outcome.run for outcome in found.outcomes)
    assert find_output(program(source), ["7"]).possible is not Possibility.NO


def test_a_reading_of_the_clock_that_does_not_show_leaves_a_search_complete():
    assert orders("const start = Date.now(); setTimeout(() => console.log(Date.now() - start > 50), 100);") == {
        "true": False
    }


def test_lines_guide_the_search_through_thousands_of_orders():
    match = find_output(program(HASHES), list("dcbahgfe"))
    assert match.possible is Possibility.YES
    assert simulate(program(HASHES), match.closest.schedule).stdout.split() == list("dcbahgfe")


def test_an_impossible_output_gets_its_longest_possible_prefix():
    match = find_output(
        program(f"{PAIR} process.on('exit', () => console.log('exit'));"), ["timer", "exit", "immediate"]
    )
    assert (match.possible, match.matched, match.closest.stdout) == (Possibility.NO, 1, "timer\nimmediate\nexit\n")


def test_running_out_of_budget_is_never_a_no():
    assert find_output(program(HASHES), list("dcbahgfe"), Budget(schedules=3)).possible is Possibility.UNDECIDED


def test_three_workers_can_report_in_any_order_but_not_before_their_parent():
    source = f"""{WORKER} if (!isMainThread) parentPort.postMessage(workerData);
        else for (const id of 'abc') new Worker(__filename, {{ workerData: id }}).on('message', console.log);
        if (isMainThread) console.log('m');"""
    assert all(find_output(program(source), ["m", *order]).possible is Possibility.YES for order in permutations("abc"))
    assert find_output(program(source), list("ambc")).possible is Possibility.NO


def test_the_guided_search_keeps_a_race_with_a_poll_that_later_ones_followed():
    source = """require('fs').readFile(__filename, () => console.log('read'));
        setImmediate(() => { console.log('immediate'); setImmediate(() => setImmediate(() => {})); });
        require('crypto').pbkdf2('', '', 200000, 32, 'sha256', () => console.log('hash'));"""
    assert find_output(program(source), ["hash", "immediate", "read"]).possible is Possibility.YES


def test_a_port_opened_in_a_turn_can_be_overtaken_by_that_turn_s_timer():
    source = """function send(onMessage) {
          const { port1, port2 } = new MessageChannel();
          port2.once('message', onMessage);
          port1.postMessage('');
        }
        send(() => { console.log('A'); setTimeout(() => console.log('B'), 0); });
        require('fs').stat('.', () => { console.log('C'); send(() => console.log('D')); });"""
    assert orders(source)["C A B D"] is False


def test_a_late_run_of_jobs_that_share_a_core_delivers_them_all():
    source = """Date.now();
        for (let i = 0; i < 4; i++) require('crypto').pbkdf2('a', 'b', 350000, 32, 'sha256', () => {});
        console.log('x');
        require('fs').stat(__filename, () => {});"""

    def delivered(run):
        return len(run.trace.of(JobDelivered))

    assert [delivered(each.run) for each in explore(program(source), rare=False, distinguish=delivered).outcomes] == [5]


def test_a_parent_that_wakes_late_hears_a_short_worker_s_message_before_online():
    source = f"""{WORKER}new Worker("require('worker_threads').parentPort.postMessage(1)", {{ eval: true }})
        .on('online', () => console.log('online')).on('message', () => console.log('message'));"""
    assert orders(source).keys() == {"online message", "message online"}


def test_only_orders_of_shared_accesses_get_the_fuel_for_interleaving():
    shared = f"""{WORKER}const cell = workerData ?? new Int32Array(new SharedArrayBuffer(4));
        const count = () => {{ for (const lap of [1, 2, 3]) cell[0] += lap; }};
        isMainThread ? new Worker(__filename, {{ workerData: cell }}).on('online', count) : count();"""
    timers = "for (const delay of [1, 2, 3, 4]) setTimeout(() => setImmediate(console.log, delay), delay);"

    def tried(source, more):
        found = explore(program(source), Budget(fuel=100_000_000, interleaving_fuel=more), rare=False)
        assert not found.ordinary_complete
        return found.schedules

    assert tried(shared, 200_000_000) > 2 * tried(shared, 0)
    assert tried(timers, 200_000_000) == tried(timers, 0)
