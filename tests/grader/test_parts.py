import pytest

from grader import Answer, AnswerError, Exercise, ExerciseError, PartAnswer, Status, grade, verify
from tests.grader.builders import instance_of

MANIFEST = """\
title: In parts
topic: testing
env: {WORD: a}
hints: [First., Second.]
parts:
  - {id: predict, kind: predict-output, prompt: "What?", hints: [Look.], explanation: So.}
  - {id: fix, kind: code, weight: 2, env: {OTHER: b}}
  - {id: why, kind: written, max_words: 3}
"""
FIXED = "setImmediate(() => console.log('a'));"
FILES = {"main.js": "console.log(process.env.WORD);", "solution/fix/main.js": FIXED, "explanation.md": "All."}
RIGHT = {"predict": PartAnswer("a"), "fix": PartAnswer(files={"main.js": FIXED}), "why": PartAnswer("It waits.")}
UNSUPPORTED = PartAnswer(files={"main.js": "require('node:dgram').createSocket('udp4');"})


def parted(manifest=MANIFEST, **files):
    return Exercise.from_files({"exercise.yaml": manifest, **FILES, **files})


INSTANCE = instance_of(parted())


def test_parts_share_one_program_and_add_to_its_settings():
    predict, fix, _ = INSTANCE.parts
    assert (parted().kind, INSTANCE.hints, INSTANCE.explanation) == ("parts", ("First.", "Second."), "All.")
    assert (predict.prompt, predict.hints, predict.explanation) == ("What?", ("Look.",), "So.")
    assert [part.program.files[0].editable for part in INSTANCE.parts] == [False, True, False]
    assert fix.program.env == {"WORD": "a", "OTHER": "b"}


def test_a_written_part_waits_for_staff_whose_mark_completes_the_score():
    verdict = grade(INSTANCE, Answer(RIGHT))
    assert (verdict.status, verdict.score) == (Status.NEEDS_MARKING, 0.75)
    marked = [verdict.with_marks({"why": mark}) for mark in (1, 0.5)]
    assert [(each.status, each.score) for each in marked] == [(Status.CORRECT, 1), (Status.WRONG, 0.875)]


@pytest.mark.parametrize("marks", [{"why": 2}, {"why": float("nan")}, {"other": 1}])
def test_a_bad_mark_is_refused(marks):
    with pytest.raises(ValueError, match=r"from 0 to 1|no part named"):
        grade(INSTANCE, Answer(RIGHT)).with_marks(marks)


def test_a_part_that_is_left_out_scores_0():
    verdict = grade(INSTANCE, Answer({"fix": RIGHT["fix"]}))
    assert (verdict.status, [part.score for part in verdict.parts]) == (Status.WRONG, [0, 1, 0])


@pytest.mark.parametrize(
    ("prediction", "status"), [("a", Status.UNDECIDED), ("", Status.UNDECIDED), ("b", Status.NEEDS_MARKING)]
)
def test_an_undecided_part_buys_no_free_attempt_at_another(prediction, status):
    assert grade(INSTANCE, Answer(RIGHT | {"predict": PartAnswer(prediction), "fix": UNSUPPORTED})).status is status


@pytest.mark.parametrize(("parts", "at"), [({}, ""), (RIGHT | {"why": PartAnswer("far too many words")}, "why")])
def test_an_unreadable_answer_names_its_part(parts, at):
    with pytest.raises(AnswerError) as raised:
        grade(INSTANCE, Answer(parts))
    assert raised.value.part == at


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("id: why", "id: fix", "exercise.yaml:8: parts[2].id: Another part has this id"),
        ("weight: 2", "weight: 0", "exercise.yaml:7: parts[1].weight"),
        ("kind: written", "kind: essay", "exercise.yaml:8: parts[2].kind: Expected one of"),
        ("id: fix", "id: mend", "solution/mend/: A code exercise needs this folder"),
        ("topic:", "kind: code\ntopic:", "exercise.yaml:2: kind: This field does not belong here"),
    ],
)
def test_a_bad_part_is_refused_with_its_place(old, new, expected):
    with pytest.raises(ExerciseError) as raised:
        parted(MANIFEST.replace(old, new))
    assert expected in str(raised.value)


@pytest.mark.parametrize(
    ("name", "expected"),
    [("wrong/predict/guess.txt", "should be wrong"), ("wrong/guess.txt", "Name this after a part: predict, fix, why")],
)
def test_each_parts_examples_are_tried(name, expected):
    (problem,) = verify(parted(**{name: "a"})).problems
    assert (problem.file, expected in problem.message) == (name, True)
