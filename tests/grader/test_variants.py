import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import simulator
from grader import (
    Answer,
    Exercise,
    ExerciseError,
    PartAnswer,
    Variant,
    VariantError,
    find_exercises,
    grade,
    instantiate,
    make_variant,
    verify,
)
from tests.grader.builders import coding, exercise_of, instance_of, prediction, quick

PARAMETERS = """\
parameters:
  word: [tick, tock]
  n: {from: 10, to: 30, step: 10}
  row: [{a: x, b: X}, {a: y, b: Y}]
env: {WORD: <<word>>}
"""
VARYING = prediction(
    "console.log(process.env.WORD, <<n>>, '<<row.a>><<row.b>>', 1<<2>>1);", PARAMETERS, {"prompt.md": "<<n>>"}
)
COURSE = find_exercises(Path(__file__).parents[2] / "courses" / "content")


def score(instance, text):
    return grade(instance, Answer({"main": PartAnswer(text)})).score


@quick
@given(st.integers(0, 2**63 - 1))
def test_each_student_is_graded_on_their_own_values(seed):
    values, instance = make_variant(VARYING, seed).parameters, instance_of(VARYING, seed)
    assert instance.prompt == values["n"] in ("10", "20", "30")
    assert score(instance, f"{values['word']} {values['n']} {values['row.a']}{values['row.a'].upper()} 2") == 1
    assert score(instance, f"{values['word']} 40 xX 2") == 0


def test_seeds_reach_every_combination():
    assert len({tuple(make_variant(VARYING, seed).parameters.values()) for seed in range(100)}) == 12


@quick
@given(st.integers(0, 10**9), st.integers(1, 5))
def test_a_generated_puzzle_accepts_its_output_and_not_the_order_of_its_text(seed, difficulty):
    instance = instance_of(exercise_of("predict-output", f"generated: true\ndifficulty: {difficulty}"), seed)
    view = instance.parts[0].program
    lines = simulator.simulate(
        simulator.Program({f.name: f.text for f in view.files}, view.entry, view.env)
    ).stdout.split()
    assert score(instance, "\n".join(lines)) == 1
    assert score(instance, "\n".join(sorted(lines))) < 1


@pytest.mark.parametrize("folder", COURSE, ids=lambda folder: folder.name)
def test_a_variant_is_plain_data_and_using_it_runs_nothing(folder, monkeypatch):
    exercise = Exercise.from_folder(folder)
    variant = make_variant(exercise, 3)
    assert make_variant(exercise, 3) == variant
    monkeypatch.delattr(simulator, "explore")
    stored = Variant.from_json(json.loads(json.dumps(variant.to_json())))
    assert stored == variant
    assert instantiate(exercise, stored) == instantiate(exercise, variant)


@pytest.mark.parametrize("stored", [None, {}, {"seed": 0, "questions": {"main": {"kind": "essay"}}}])
def test_an_unreadable_variant_is_refused(stored):
    with pytest.raises(VariantError):
        Variant.from_json(stored)


@pytest.mark.parametrize("other", [VARYING, coding("1")])
def test_a_variant_of_another_exercise_is_refused(other):
    with pytest.raises(VariantError):
        instantiate(other, make_variant(prediction("1")))


def test_verify_names_the_seed_of_a_variant_that_does_not_hold():
    exercise = prediction("if (<<n>> !== 1) console.log('a');", "parameters: {n: [0, 2, 1]}")
    seed = next(seed for seed in range(8) if make_variant(exercise, seed).parameters["n"] == "1")
    assert verify(exercise).problems[0].message.startswith(f"With seed {seed}: It prints nothing")


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ("parameters: {n: {from: 3, to: 1}}", "exercise.yaml:4: parameters.n: `to` must not be less"),
        ("parameters: {n: []}", "parameters.n"),
        ("parameters: {n: [{a: 1}, {b: 2}]}", "the same columns"),
        ("generated: true", "so remove main.js"),
    ],
)
def test_bad_variation_is_refused(fields, expected):
    with pytest.raises(ExerciseError) as raised:
        prediction("1", fields)
    assert expected in str(raised.value)
