import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader import Status, verify
from tests.grader.builders import RACE, exercise_of, fill, question_of, quick, said

SOURCE = f"console.log('script'); process.nextTick(() => console.log('tick'));\n{RACE}"
LEGAL = {("script", "tick", "timeout", "immediate"), ("script", "tick", "immediate", "timeout")}
OUTPUTS, PAIRS = exercise_of("all-outputs", "", SOURCE), exercise_of("all-outputs", "ask_for: pairs", SOURCE)
RARELY = SOURCE.replace(", 0)", ", 15)")
ORDERS = ["always before", "always after", "either"]
seeds = st.integers(0, 10_000)


def true_order(pair):
    before = {lines.index(pair.first) < lines.index(pair.second) for lines in LEGAL}
    return "either" if len(before) == 2 else "always before" if before == {True} else "always after"


def ids(question, legal):
    return tuple(each.id for each in question.candidates if (each.lines in LEGAL) == legal)


@quick
@given(seeds, st.sets(st.sampled_from("ABCDEF"), min_size=1))
def test_exactly_the_possible_outputs_score_1(seed, ticked):
    right = ids(question_of(OUTPUTS, seed), True)
    assert fill(OUTPUTS, {"possible": right}, seed).score == 1
    assert (fill(OUTPUTS, {"possible": tuple(ticked)}, seed).score == 1) == (ticked == set(right))


@quick
@given(seeds, st.lists(st.sampled_from(ORDERS), min_size=6, max_size=6))
def test_pairs_score_by_the_share_that_is_right(seed, guesses):
    truth = {pair.order.id: true_order(pair) for pair in question_of(PAIRS, seed).pairs}
    guessed = dict(zip(truth, guesses, strict=True))
    assert fill(PAIRS, truth, seed).score == 1
    assert fill(PAIRS, guessed, seed).score == pytest.approx(len(guessed.items() & truth.items()) / 6, abs=1e-4)


def test_ticking_every_box_earns_nothing():
    verdict = fill(OUTPUTS, {"possible": tuple("ABCDEF")})
    assert verdict.score == 0
    assert "is the first impossible one" in said(verdict)


def test_missing_one_side_of_a_race_earns_half_and_is_explained():
    verdict = fill(OUTPUTS, {"possible": ids(question_of(OUTPUTS), True)[:1]})
    assert (verdict.score, verdict.misconceptions) == (0.5, ("immediate-fixed-order",))
    assert "was already due" in said(verdict)


def test_no_position_gives_the_right_outputs_away():
    assert {each for seed in range(30) for each in ids(question_of(OUTPUTS, seed), True)} == set("ABCDEF")


def test_what_only_a_busy_machine_does_is_never_asked():
    for seed in range(10):
        shown = {each.lines for each in question_of(exercise_of("all-outputs", "", RARELY), seed).candidates}
        assert shown & LEGAL == {("script", "tick", "immediate", "timeout")}
        pairs = question_of(exercise_of("all-outputs", "ask_for: pairs", RARELY), seed).pairs
        assert "either" not in map(true_order, pairs)


def test_an_incomplete_search_is_a_problem_and_never_marks_wrong(one_schedule):
    one_schedule("program_search")
    assert "needs them all" in verify(OUTPUTS).problems[0].message
    assert fill(OUTPUTS, {"possible": "A"}).status is Status.UNDECIDED


def test_a_program_with_nothing_impossible_is_a_problem():
    assert "Every order" in verify(exercise_of("all-outputs", "", RACE)).problems[0].message
