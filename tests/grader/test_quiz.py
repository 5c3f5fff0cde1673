import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader import AnswerError, ExerciseError, make_variant
from tests.grader.builders import exercise_of, fill, question_of, quick, said

QUIZ = exercise_of(
    "quiz",
    """\
questions:
  - ask: One?
    choose_one:
      - {text: "yes", right: true, why: Because yes.}
      - {text: "no", why: Because no., misconception: one-queue}
  - ask: All?
    choose_all: [{text: a, right: true, why: A.}, {text: b, right: true, why: B.}, {text: c, why: C.}]
  - ask: Match.
    match: [{text: left, match: L, why: Left.}, {text: right, match: R, why: Right.}]
  - ask: How many?
    weight: 2
    number: {value: 1500, tolerance: 0.5, unit: ms, why: Count.}
""",
)
KEY = {"1": "yes", "2": ("a", "b"), "3.1": "L", "3.2": "R", "4": "1500"}
guesses = st.fixed_dictionaries(
    {},
    optional={
        "1": st.sampled_from(["yes", "no", ""]),
        "2": st.sets(st.sampled_from("abc")).map(sorted).map(tuple),
        "3.1": st.sampled_from("LR"),
        "3.2": st.sampled_from("LR"),
        "4": st.sampled_from(["1500", "1501", "-1500", ""]),
    },
)


@quick
@given(st.integers(0, 1000), guesses)
def test_only_the_key_scores_1(seed, changes):
    assert (fill(QUIZ, KEY | changes, seed).score == 1) == (KEY | changes == KEY)


@pytest.mark.parametrize(
    ("changes", "score"),
    [({"1": "no"}, 0.8), ({"2": "a"}, 0.9), ({"2": ("a", "b", "c")}, 0.8), ({"3.2": "L"}, 0.9), ({"4": "2"}, 0.6)],
)
def test_credit_is_by_weight_and_ticking_every_box_earns_none(changes, score):
    assert fill(QUIZ, KEY | changes).score == score


@pytest.mark.parametrize("typed", ["1,500", " 1500 ms", "1500.4", "1499,6", "1.5e3", "1 500MS"])
def test_a_number_is_read_as_people_write_it(typed):
    assert fill(QUIZ, KEY | {"4": typed}).score == 1


@pytest.mark.parametrize("changes", [{"4": "nan"}, {"4": "1e999"}, {"1": "maybe"}, {"1": ("yes", "no")}, {"9": "a"}])
def test_what_cannot_be_read_is_not_graded(changes):
    with pytest.raises(AnswerError):
        fill(QUIZ, KEY | changes)


def test_a_wrong_choice_gets_its_own_reason_and_not_the_keys():
    verdict = fill(QUIZ, KEY | {"1": "no"})
    assert verdict.misconceptions == ("one-queue",)
    assert "Because no." in said(verdict)
    assert "Because yes." not in said(verdict)


def test_the_question_holds_no_key():
    assert not any(word in json.dumps(make_variant(QUIZ).to_json()) for word in ("Because", "1500", "true"))
    assert {question_of(QUIZ, seed).blanks[0].options for seed in range(20)} == {("yes", "no"), ("no", "yes")}


@pytest.mark.parametrize(
    ("item", "expected"),
    [
        ("{ask: Q}", "exercise.yaml:5: questions[0]: Give exactly one of"),
        ("{ask: Q, choose_one: [{text: a, why: A}, {text: b, why: B}]}", "Mark at least one option"),
        ("{ask: Q, choose_one: [{text: a, right: true}]}", "questions[0].choose_one[0].why: This field is required"),
        ("{ask: Q, number: {value: 1, why: A, misconception: odd}}", "number.misconception: Input should be"),
    ],
)
def test_a_bad_question_is_refused_with_its_place(item, expected):
    with pytest.raises(ExerciseError) as raised:
        exercise_of("quiz", f"questions:\n  - {item}")
    assert expected in str(raised.value)
