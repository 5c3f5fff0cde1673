import pytest

import simulator
from grader import AnswerError, Mark, Status, budgets
from tests.grader.builders import RACE, coding, respond, said, submit

IN_ORDER = "setImmediate(() => { console.log('immediate'); setTimeout(() => console.log('timeout')); });"
BY_HAND = "console.log('immediate'); console.log('timeout');"
AWAITED = """\
const timers = require('node:timers/promises');
(async () => {
  await timers.setImmediate();
  console.log('immediate');
  await timers.setTimeout(5);
  console.log('timeout');
})();
"""


def checking(aspect):
    return coding(IN_ORDER, f"checks: [same: {aspect}]")


@pytest.mark.parametrize(("aspect", "scores"), [("output", [1, 1, 1]), ("phases", [1, 1, 0]), ("queues", [1, 0, 0])])
def test_each_aspect_is_stricter_than_the_last(aspect, scores):
    assert [submit(checking(aspect), source).score for source in (IN_ORDER, AWAITED, BY_HAND)] == scores


def test_each_check_earns_its_weight():
    verdict = submit(coding(IN_ORDER, "checks: [{same: phases, weight: 3}, same: output]"), BY_HAND)
    assert (verdict.status, verdict.score) == (Status.WRONG, 0.25)


def test_by_default_await_passes_and_printing_by_hand_fails():
    assert submit(coding(IN_ORDER), AWAITED).score == 1
    verdict = submit(coding(IN_ORDER), BY_HAND)
    assert verdict.score == 0
    assert "line 1) is printed directly by the main script. It should be printed under an immediate" in said(verdict)


def test_by_default_printing_by_hand_fails_even_if_the_loop_never_turns():
    verdict = submit(coding("process.nextTick(() => console.log('a'));"), "console.log('a');")
    assert verdict.score == 0
    assert "by a nextTick callback" in said(verdict)


@pytest.mark.parametrize(
    "solution", [IN_ORDER, "setTimeout(() => { console.log('timeout'); console.log('immediate'); });"]
)
def test_a_race_fails_whichever_side_is_likely_and_the_schedule_replays(solution):
    exercise = coding(solution, "checks: [same: output]")
    (failure,) = submit(exercise, RACE).feedback
    replay = simulator.simulate(simulator.Program({"main.js": RACE}), failure.replay.schedule)
    assert (failure.mark, failure.output_line) == (Mark.FAIL, 1)
    assert tuple(replay.stdout.splitlines()) == failure.output


def test_an_unlikely_failing_schedule_is_explained():
    likely, unlikely = simulator.explore(simulator.Program({"main.js": RACE})).outcomes
    verdict = submit(coding(f"process.stdout.write({likely.stdout!r});", "checks: [same: output]"), RACE)
    assert "has a race" in said(verdict)
    assert unlikely.explanation[0] in said(verdict)


def test_a_rare_schedule_never_fails_code():
    assert submit(checking("phases"), RACE.replace(", 0)", ", 15)")).score == 1


def test_one_side_of_the_solutions_race_is_enough():
    assert submit(coding(RACE), IN_ORDER).score == 1


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("", "prints nothing"),
        ("console.log('other');", "should be \u201cimmediate\u201d, but your code prints \u201cother\u201d"),
        (IN_ORDER + "process.on('exit', () => console.log('bye'));", "\u201cbye\u201d, should not be there"),
        (IN_ORDER + "process.exitCode = 3;", "exits with code 3"),
        ("\nlet = = 1;", "SyntaxError"),
        ("\nrequire('left-pad');", "Cannot find module 'left-pad'"),
        ("\nnull.x;", "(main.js, line 2)"),
        ("\nwhile (true);", "was stopped"),
        ("(function spin() { process.nextTick(spin); })();", "was stopped"),
        ("for (;;) console.log('x'.repeat(1000));", "was stopped"),
        ("console.log('a\\0b');", "a\ufffdb"),
    ],
)
def test_a_failure_names_its_cause_briefly(source, expected):
    verdict = submit(checking("output"), source)
    assert verdict.status is Status.WRONG
    assert expected in said(verdict)
    assert sum(map(len, verdict.feedback[0].output)) < 40_000


def test_a_part_of_node_that_is_not_simulated_is_not_marked_wrong():
    verdict = submit(checking("output"), "require('node:dgram').createSocket('udp4').close();" + IN_ORDER)
    assert verdict.status is Status.UNDECIDED
    assert "dgram" in said(verdict)


def test_a_search_of_the_answer_that_runs_out_passes_and_says_so(one_schedule):
    one_schedule("code_search")
    verdict = submit(coding(RACE), RACE)
    assert (verdict.score, verdict.complete) == (1, False)


THREE_WAYS = RACE + "require('fs').stat('.', () => console.log('stat'));"


@pytest.mark.parametrize(
    ("searches", "statuses"), [([], {Status.CORRECT}), (["output_search"], {Status.CORRECT, Status.UNDECIDED})]
)
def test_an_outcome_missed_in_a_racing_solution_is_never_wrong(one_schedule, monkeypatch, searches, statuses):
    outputs = {outcome.stdout for outcome in simulator.explore(simulator.Program({"main.js": THREE_WAYS})).outcomes}
    one_schedule(*searches)
    monkeypatch.setattr(budgets, "code_search", lambda share: simulator.Budget(schedules=3))
    exercise = coding(THREE_WAYS, "checks: [same: output]")
    assert {submit(exercise, f"process.stdout.write({each!r})").status for each in outputs} == statuses


@pytest.mark.parametrize("name", ["data.json", "data.js", "data", "package.json"])
def test_an_answer_cannot_replace_or_shadow_a_protected_file(name):
    source = "setImmediate(() => console.log(require('./data')));"
    verdict = submit(coding(source, "files: {data.json: read-only}", {"data.json": "1"}), source, {name: "2"})
    assert verdict.score == 1
    assert (f"Your {name} was left out" in said(verdict)) == (name != "data.js")


def test_an_answer_can_add_a_script():
    assert submit(checking("queues"), "require('./helper.js');", {"helper.js": IN_ORDER}).score == 1


def test_an_answer_with_no_editable_file_is_not_graded():
    with pytest.raises(AnswerError, match=r"files to edit: main\.js"):
        respond(checking("output"), files={"mian.js": IN_ORDER})
