import pytest

import simulator
from grader import AnswerError, Status
from tests.grader.builders import RACE, predict, prediction, question_of, respond, said

QUEUES = """\
setImmediate(() => console.log('immediate'));
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
console.log('script');
"""
ORDER = ["script", "tick", "promise", "immediate"]


def printing(*lines):
    return prediction("".join(f"console.log({line!r});" for line in lines))


@pytest.mark.parametrize("lines", [("timeout", "immediate"), ("immediate", "timeout")])
def test_either_side_of_a_race_is_right(lines):
    verdict = predict(prediction(RACE), *lines)
    assert verdict.score == 1
    assert "has a race" in said(verdict)


def test_a_rare_order_is_accepted():
    exercise = prediction(RACE.replace(", 0)", ", 15)"))
    verdict = predict(exercise, "timeout", "immediate")
    assert verdict.score == 1
    assert "busy machine" in said(verdict)


def test_the_first_impossible_line_is_explained_without_giving_away_the_right_one():
    source = QUEUES.replace("log('tick')", "log('zebra')")
    verdict = predict(prediction(source), "script", "promise", "immediate")
    assert (verdict.score, verdict.status, verdict.feedback[0].output_line) == (0.6667, Status.WRONG, 2)
    assert "main.js, line 2" in said(verdict)
    assert "empties the nextTick queue before" in said(verdict)
    assert "zebra" not in str(verdict.to_json())


@pytest.mark.parametrize(
    ("lines", "number", "reason"),
    [
        (["tick"], 1, "runs to its end before any callback"),
        (["script", "tick", "immediate"], 3, "all ticks and microtasks before it goes on"),
        (["script", "tick"], 3, "next line is printed by a microtask"),
        (["script", "script"], 2, "already printed"),
        (["script", "Tick"], 2, "spelling"),
        (["script", "banana"], 2, "does not print that line"),
        ([*ORDER, "more"], 5, "nothing more"),
    ],
)
def test_each_kind_of_mistake_has_its_reason(lines, number, reason):
    verdict = predict(prediction(QUEUES), *lines)
    assert verdict.feedback[0].output_line == number
    assert reason in said(verdict)


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("queueMicrotask(() => { process.nextTick(b); queueMicrotask(a); })", "before it looks at ticks again"),
        ("setImmediate(a); setImmediate(b)", "first in, first out"),
        ("setTimeout(b, 200); setTimeout(a, 1)", "Timers fire when they are due"),
        ("setImmediate(() => { a(); b(); })", "prints something else before it"),
        ("setImmediate(() => { a(); process.nextTick(b); })", "not ready to run yet"),
        ("setTimeout(() => queueMicrotask(b), 200); process.nextTick(a)", "only after a timer"),
        ("require('fs').stat('.', () => { setTimeout(b); setImmediate(a); })", "reaches the check phase first"),
        ("require('fs').readFile(__filename, b); setImmediate(a)", "poll phase"),
    ],
)
def test_the_rule_that_decides_is_named(source, reason):
    exercise = prediction(f"const a = () => console.log('a'), b = () => console.log('b');\n{source}")
    assert reason in said(predict(exercise, "b", "a"))


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffscript\r\ntick\r\npromise\r\nimmediate\r\n",
        "\x1b[32mscript\x1b[0m\ntick\npromise\nimmediate",
        "script\rtick\rpromise\rimmediate",
        "\n script \t\n\ntick\u00a0\npromise\nimmediate\n\n",
        "1. script\n2) tick\n3: promise\n4.immediate",
        "- script\n- tick\n- promise\n- immediate",
        "'script'\n\"tick\",\n`promise`\nimmediate",
        "1. \u201cscript\u201d\n2. \u2018tick\u2019\n3. promise\n4. immediate",
    ],
)
def test_what_carries_no_meaning_is_forgiven(text):
    assert predict(prediction(QUEUES), text).score == 1


@pytest.mark.parametrize(
    ("output", "typed", "score"),
    [
        (["4: nextTick", "1: script"], ["4: nextTick", "1: script"], 1),
        (["4: nextTick", "1: script"], ["1. 4: nextTick", "2. 1: script"], 1),
        (["4: nextTick", "1: script"], ["nextTick", "script"], 0),
        (["'a'", "a"], ["''a''", "'a'"], 1),
        (["'a'", "b"], ["'a'", "'b'"], 1),
        (["it's", "", "  indented"], ["it\u2019s", "indented"], 1),
        (["it\u2019s"], ["it's"], 1),
        (["5"], ["1.5"], 0),
        (["5"], ["-5"], 0),
        (["a", "b"], ["2. a", "1. b"], 0),
    ],
)
def test_output_that_looks_like_decoration_keeps_its_meaning(output, typed, score):
    assert predict(printing(*output), *typed).score == score


def test_a_wrong_numbered_answer_is_explained_without_its_numbers():
    (mistake,) = predict(prediction(QUEUES), "1. tick", "2. script").feedback
    assert (mistake.output, mistake.output_line) == (("tick", "script"), 1)


@pytest.mark.parametrize("answer", [{"text": " \n\n"}, {"files": {"main.js": "script"}}])
def test_an_answer_with_no_lines_is_not_graded(answer):
    with pytest.raises(AnswerError, match="Type the lines"):
        respond(prediction(QUEUES), **answer)


def test_a_crash_is_reported_with_its_line():
    verdict = predict(prediction("console.log('a');\nthrow new Error('boom');\nconsole.log('b');"), "a", "b")
    assert verdict.status is Status.WRONG
    assert "Error: boom (main.js, line 2)" in said(verdict)


def test_a_starved_loop_has_an_output_to_predict():
    exercise = prediction(f"console.log('a'); (function spin() {{ process.nextTick(spin); }})();\n{RACE}")
    assert predict(exercise, "a").score == 1
    assert predict(exercise, "a", "immediate").status is Status.WRONG


def test_lines_past_what_the_simulator_could_run_are_undecided():
    exercise = prediction("console.log('a'); require('node:dgram').createSocket('udp4').close(); console.log('b');")
    assert predict(exercise, "a", "b").status is Status.UNDECIDED
    assert predict(exercise, "b", "a").status is Status.WRONG


def test_an_order_that_exploring_missed_is_searched_for(one_schedule):
    one_schedule("program_search")
    exercise = prediction(RACE)
    assert predict(exercise, "timeout", "immediate").score == predict(exercise, "immediate", "timeout").score == 1


def test_a_search_that_runs_out_is_never_wrong(one_schedule):
    one_schedule("program_search", "output_search")
    exercise = prediction(RACE)
    statuses = {predict(exercise, "timeout", "immediate").status, predict(exercise, "immediate", "timeout").status}
    assert statuses == {Status.CORRECT, Status.UNDECIDED}


def test_a_program_is_explored_once_for_all_answers(monkeypatch):
    predict(prediction(QUEUES), *ORDER)
    monkeypatch.delattr(simulator, "explore")
    assert predict(prediction(QUEUES), "tick").status is Status.WRONG


@pytest.mark.parametrize(
    ("lines", "score"),
    [
        (["tick", "promise", "immediate", "script"], 0.6667),
        (ORDER[::-1], 0),
        (["script"], 0),
        (ORDER * 4, 0.2),
    ],
)
def test_credit_is_for_the_lines_that_are_in_order(lines, score):
    assert predict(prediction(QUEUES), *lines).score == score


@pytest.mark.parametrize(
    ("source", "tag"),
    [
        ("queueMicrotask(b); process.nextTick(a)", "promise-before-tick"),
        ("queueMicrotask(() => { process.nextTick(b); queueMicrotask(a); })", "tick-always-first"),
        ("setTimeout(b); queueMicrotask(a)", "one-queue"),
        ("setImmediate(() => queueMicrotask(a)); setImmediate(b)", "drain-per-phase"),
        ("setImmediate(b); process.nextTick(a)", "tick-next-turn"),
        ("setTimeout(b, 200); setTimeout(a, 1)", "timers-fifo"),
        ("setTimeout(b, 1); const end = Date.now() + 50; while (Date.now() < end); a()", "timer-interrupts"),
        ("require('fs').stat('.', () => { setTimeout(b); setImmediate(a); })", "immediate-fixed-order"),
        ("(async () => { await null; b(); })(); a()", "await-blocks"),
        ("async function f() { a(); }\nf();\nb()", "async-starts-later"),
        ("new Promise(() => {\na();\n});\nb()", "async-starts-later"),
        ("const e = new (require('events'))().on('x', a);\ne.emit('x');\nb()", "emit-is-async"),
        ("require('crypto').pbkdf2('', '', 2e6, 8, 'sha1', () => b()); require('fs').stat('.', a)", "io-in-order"),
        ("a(); b()", None),
    ],
)
def test_a_mistake_names_its_misconception(source, tag):
    exercise = prediction(f"const a = () => console.log('a'), b = () => console.log('b');\n{source}")
    assert predict(exercise, "b", "a").misconceptions == ((tag,) if tag else ())


def test_the_run_to_show_stops_just_short_of_the_right_line():
    replay = predict(prediction(QUEUES), "script", "promise").feedback[0].replay
    run = simulator.simulate(simulator.Program({"main.js": QUEUES}), replay.schedule)
    assert run.trace[replay.event + 1].text == "tick\n"


def test_shuffled_lines_are_never_in_a_right_order_and_do_not_depend_on_it():
    exercise = prediction(QUEUES, "lines: shuffled")
    orders = [question_of(exercise, seed).lines for seed in range(60)]
    assert {tuple(sorted(order)) for order in orders} == {tuple(sorted(ORDER))}
    assert tuple(ORDER) not in orders
    assert (
        question_of(prediction("".join(f"console.log('{n}');" for n in ORDER[::-1]), "lines: shuffled")).lines
        == orders[0]
    )


def test_queues_are_a_third_of_the_score():
    exercise, text = prediction(QUEUES, "name_queues: true"), "\n".join(ORDER)
    assert respond(exercise, text=text, blanks={"queues": ("script", "tick", "microtask", "immediate")}).score == 1
    verdict = respond(exercise, text=text, blanks={"queues": ("script", "tick", "tick", "immediate")})
    assert verdict.score == pytest.approx(1 - 1 / 12, abs=1e-4)
    assert "\u201cpromise\u201d is not printed by a nextTick callback" in said(verdict)
    with pytest.raises(AnswerError, match="each of your 4 lines"):
        respond(exercise, text=text, blanks={"queues": ("script",)})


def test_a_pool_program_with_too_many_orders_is_still_decided():
    hashes = "for (const n of 'abcdef') require('crypto').pbkdf2('', '', 2e5, 8, 'sha1', () => console.log(n));"
    exercise = prediction(f"{hashes} console.log('start');")
    assert predict(exercise, "start", *"bacdfe").score == 1
    assert predict(exercise, *"abcdef", "start").status is Status.WRONG
