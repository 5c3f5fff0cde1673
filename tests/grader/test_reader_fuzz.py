"""Whatever a reader is given, it gives a result or its own kind of error."""

import json
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

import courses
from grader import (
    Answer,
    AnswerError,
    Exercise,
    ExerciseError,
    Status,
    Variant,
    VariantError,
    Verdict,
    find_exercises,
    grade,
    instantiate,
    make_variant,
    right_answer,
)
from grader.answer_yaml import answer_from_yaml
from simulator import Program, ProgramError, Request, Trace, simulate
from tests.capped import fuzzing
from tests.grader.builders import instance_of
from tests.mutations import TEXTS, chances, damaged_data, damaged_text

KINDS = ["predict-output", "all-outputs", "pool-timeline", "transfer", "quiz", "code", "parts"]


@cache
def course():
    return [Exercise.from_folder(folder) for folder in find_exercises(Path(courses.__file__).parent / "content")]


@cache
def sample(kind):
    """The shortest exercise of a kind, an instance of it, and its right answer."""
    exercise = min(
        (each for each in course() if each.kind == kind), key=lambda each: sum(map(len, each.files.values()))
    )
    instance = instance_of(exercise)
    return exercise, instance, Answer({part.id: right_answer(part) for part in instance.parts})


def damaged_folder(files, chance):
    manifest, name = files["exercise.yaml"], chance.choice(sorted(files))
    match chance.randrange(6):
        case 0:
            return {**files, "exercise.yaml": damaged_text(manifest, chance)}
        case 1:
            return {**files, name: damaged_text(files[name], chance)}
        case 2:
            moved = {damaged_text(name, chance): files[name]}
            return {other: text for other, text in files.items() if other != name} | moved
    return {**files, "exercise.yaml": yaml.safe_dump(damaged_data(yaml.load(manifest, yaml.BaseLoader), chance))}


@fuzzing(300)
@given(chances)
def test_a_damaged_exercise_is_read_or_refused(chance):
    try:
        exercise = Exercise.from_files(damaged_folder(chance.choice(course()).files, chance))
    except ExerciseError as error:
        assert error.problems  # noqa: PT017
    else:
        assert exercise.title.strip()


@pytest.mark.parametrize("text", ['a: "\\U7fffffff"', 'a: "\\Uffffffff"', f"%YAML 1.{'9' * 5000}\n---\na: b"], ids=len)
def test_a_number_that_the_yaml_library_cannot_take_is_refused(text):
    with pytest.raises(AnswerError, match="too large"):
        answer_from_yaml("answer.yaml", text)


@fuzzing(50)
@given(st.sampled_from(KINDS), chances)
def test_a_damaged_exercise_that_is_read_can_be_asked(kind, chance):
    with suppress(ExerciseError):
        exercise = Exercise.from_files(damaged_folder(sample(kind)[0].files, chance))
        variant = make_variant(exercise)
        assert Variant.from_json(json.loads(json.dumps(variant.to_json()))) == variant


@pytest.mark.parametrize("kind", KINDS)
@fuzzing(25)
@given(chances)
def test_a_damaged_answer_is_graded_or_refused(kind, chance):
    _, instance, right = sample(kind)
    with suppress(AnswerError):
        part = chance.choice(instance.parts)
        fields = right.to_json()[part.id]
        if chance.random() < 0.5:
            answer = Answer.from_json(damaged_data(right.to_json(), chance))
        else:
            written = yaml.safe_dump(fields.pop("blanks", {}) | fields)
            answer = Answer({part.id: answer_from_yaml("answer.yaml", damaged_text(written, chance))})
        verdict = grade(instance, answer)
        assert 0 <= verdict.score <= 1
        assert Verdict.from_json(json.loads(json.dumps(verdict.to_json(), ensure_ascii=False).encode())) == verdict


@fuzzing(150)
@given(st.sampled_from(KINDS), chances)
def test_a_damaged_variant_is_read_or_refused(kind, chance):
    exercise = sample(kind)[0]
    with suppress(VariantError, ExerciseError):
        variant = Variant.from_json(damaged_data(stored_variant(kind), chance))
        assert len(instantiate(exercise, variant).parts) == len(variant.questions)


@cache
def stored_variant(kind):
    return make_variant(sample(kind)[0]).to_json()


@cache
def stored_verdict(kind):
    return grade(*sample(kind)[1:]).to_json()


@fuzzing(150)
@given(st.sampled_from(KINDS), chances)
def test_a_damaged_verdict_is_read_or_refused(kind, chance):
    try:
        verdict = Verdict.from_json(damaged_data(stored_verdict(kind), chance))
    except ValueError:
        return
    assert verdict.to_json()["status"] in set(Status)


@fuzzing(150)
@given(chances)
def test_a_damaged_trace_is_read_or_refused(chance):
    text = (Path(__file__).parents[1] / "simulator/trace-version-1.json").read_text()
    try:
        trace = Trace.from_json(
            chance.choice([damaged_text(text, chance), json.dumps(damaged_data(json.loads(text), chance))])
        )
    except ValueError:
        return
    assert len(Trace.from_json(trace.to_json())) == len(trace)


@fuzzing(60)
@given(st.sampled_from(["/", "1.5s POST :80/a?b=c {}", "0 HEAD /a", "CONNECT /a b", *TEXTS]), chances)
def test_a_damaged_request_line_is_sent_or_refused(line, chance):
    try:
        request = Request.parse(damaged_text(line, chance))
    except ProgramError:
        return
    server = "require('http').createServer((request, response) => response.end()).listen(80);"
    assert simulate(Program({"main.js": server}, requests=[request])).crash is None
