"""Random programs, whose order comes from a model of the queues that shares nothing with the simulator."""

from collections import deque
from itertools import count

from hypothesis import given
from hypothesis import strategies as st

from grader import Status
from tests.grader.builders import RACE, coding, predict, prediction, quick, submit

TICK, MICROTASK, IMMEDIATE = APIS = "process.nextTick", "queueMicrotask", "setImmediate"

callbacks = st.recursive(
    st.just([]), lambda inner: st.lists(st.tuples(st.sampled_from(APIS), inner), max_size=3), max_leaves=8
).filter(bool)
decorations = st.sampled_from(["{line}", "  {line}\t\r", "{n}. {line}\n", "'{line}'", "{n}) \u201c{line}\u201d"])


def labelled(tree, numbers):
    return [(api, f"line {next(numbers)}", labelled(children, numbers)) for api, children in tree]


def source(tree):
    return "".join(f"{api}(() => {{ console.log('{label}'); {source(inner)} }});\n" for api, label, inner in tree)


def order(tree):
    queues, lines = {api: deque() for api in APIS}, []

    def schedule(children):
        for api, label, inner in children:
            queues[api].append((label, inner))

    def run(api):
        label, inner = queues[api].popleft()
        lines.append(label)
        schedule(inner)

    schedule(tree)
    while any(queues.values()):
        if not (queues[TICK] or queues[MICROTASK]):
            run(IMMEDIATE)
        for api in (TICK, MICROTASK):
            while queues[api]:
                run(api)
    return lines


programs = callbacks.map(lambda tree: labelled(tree, count())).map(lambda tree: (source(tree), order(tree)))


@quick
@given(programs, decorations)
def test_the_legal_order_scores_1_however_it_is_typed(program, decoration):
    text, lines = program
    assert predict(prediction(text), *(decoration.format(n=n, line=line) for n, line in enumerate(lines, 1))).score == 1


@quick
@given(programs, st.data())
def test_any_other_lines_are_wrong_from_the_first_difference(program, data):
    text, lines = program
    guesses = st.permutations(lines) | st.lists(st.sampled_from([*lines, "other"]), min_size=1)
    typed = data.draw(guesses.filter(lambda guess: guess != lines))
    verdict = predict(prediction(text), *typed)
    first = next(n for n in count(1) if typed[:n] != lines[:n])
    assert (verdict.status, verdict.score < 1, verdict.feedback[0].output_line) == (Status.WRONG, True, first)
    assert verdict.feedback[0].details


@quick
@given(st.permutations(["script", "timeout", "immediate", "tick"]))
def test_exactly_the_orders_of_a_race_score_1(lines):
    exercise = prediction("console.log('script'); process.nextTick(() => console.log('tick'));" + RACE)
    assert (predict(exercise, *lines).score == 1) == (lines[:2] == ["script", "tick"])


@quick
@given(programs)
def test_by_default_a_solution_passes_and_its_lines_by_hand_do_not(program):
    text, lines = program
    assert submit(coding(text), text).score == 1
    assert submit(coding(text), "".join(f"console.log('{line}');" for line in lines)).status is Status.WRONG
