import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader import verify
from tests.grader.builders import exercise_of, fill, quick, said

SETUP = """\
const bytes = new Uint8Array(64), shared = new Uint8Array(new SharedArrayBuffer(64));
const { port1 } = new MessageChannel();
class Point { x = 1; norm() {} }
"""
#: What is sent, the transfer list, its fate, the length that the worker sees, and then `bytes[0] + shared[0]`.
CASES = [
    ("bytes", [], "copied", "64", "0"),
    ("bytes.subarray(8)", [], "copied", "56", "0"),
    ("bytes", ["bytes.buffer"], "moved", "64", "NaN"),
    ("shared", [], "shared", "64", "7"),
    ("bytes", ["bytes"], "refused", "nothing", "0"),
    ("[() => {}]", [], "refused", "nothing", "0"),
    ("[port1]", ["port1"], "moved", "1", "0"),
]


def sending(send, transfer=(), **fields):
    return exercise_of("transfer", f"values: [{json.dumps({'send': send, 'transfer': transfer, **fields})}]", SETUP)


def probed(case):
    return sending(*case[:2], then="message[0] = 7;", receiver=["message.length"], sender=["bytes[0] + shared[0]"])


@quick
@given(st.sampled_from(CASES), st.sampled_from(CASES))
def test_each_blank_scores_only_with_its_true_value(case, other):
    names = "A.fate", "A.receiver.1", "A.sender.1"
    assert fill(probed(case), dict(zip(names, case[2:], strict=True))).score == 1
    right = sum(one == two for one, two in zip(case[2:], other[2:], strict=True))
    assert fill(probed(case), dict(zip(names, other[2:], strict=True))).score == round(right / 3, 4)


@pytest.mark.parametrize("case", CASES, ids=str)
def test_real_node_agrees(case, node24):
    assert verify(probed(case), Path(node24)).problems == ()


@pytest.mark.parametrize(
    ("probe", "typed", "right"),
    [
        ("typeof message.norm", "undefined", True),
        ("typeof message.norm", "\u201cundefined\u201d", True),
        ("message", "{x:1}", True),
        ("message.x * 2048", "2,048", True),
        ("message.x * 2048", "2.048", False),
        ("message instanceof Object", "True", True),
        ("message.norm()", "throws", True),
        ("message.norm()", "TypeError", True),
        ("message.norm()", "undefined", False),
        ("message.x", "throws", False),
    ],
)
def test_a_typed_value_is_forgiven_its_form(probe, typed, right):
    assert (
        fill(sending("new Point()", receiver=[probe]), {"A.fate": "Copied", "A.receiver.1": typed}).score == 1
    ) == right


@pytest.mark.parametrize(
    ("exercise", "blanks", "tag"),
    [
        (sending("bytes"), {"A.fate": "shared"}, "message-shares"),
        (
            sending("bytes", ["bytes.buffer"], sender=["bytes.length"]),
            {"A.fate": "moved", "A.sender.1": "64"},
            "transfer-keeps",
        ),
        (
            sending("bytes.subarray(8)", receiver=["message.buffer.byteLength"]),
            {"A.fate": "copied", "A.receiver.1": "56"},
            "view-copies-slice",
        ),
    ],
)
def test_a_mistake_names_its_misconception(exercise, blanks, tag):
    assert fill(exercise, blanks).misconceptions == (tag,)


def test_a_refusal_is_explained_in_nodes_words():
    assert "could not be cloned" in said(fill(sending("[() => {}]"), {"A.fate": "copied"}))


@pytest.mark.parametrize(
    ("exercise", "expected"),
    [
        (sending("typo"), "exercise.yaml:4: values[0]: Sending it does not finish: ReferenceError"),
        (sending("bytes", receiver=["bytes.length"]), "exists on that side"),
        (sending("[bytes, shared]", ["bytes.buffer"]), "both moved and shared"),
    ],
)
def test_a_value_that_cannot_be_asked_about_is_reported(exercise, expected):
    assert expected in str(verify(exercise).problems[0])
