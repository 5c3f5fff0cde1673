import json

import pytest

from grader import Answer, AnswerError, Feedback, Mark, Misconception, PartResult, Replay, Status, Verdict


@pytest.mark.parametrize("stored", [{"text": "a\nb"}, {"files": {"main.js": "1"}}, {"blanks": {"1": "a", "2": ["b"]}}])
def test_an_answer_is_stored_with_only_its_own_field(stored):
    assert Answer.from_json({"main": stored}).to_json() == {"main": stored}


@pytest.mark.parametrize(
    ("stored", "reason"),
    [
        ("a", "An answer gives"),
        ({"text": 1}, "An answer gives"),
        ({"lines": []}, "An answer gives"),
        ({"files": {"main.js": {"nested": []}}}, "An answer gives"),
        ({"files": {"../main.js": ""}}, "not a file name"),
        ({"files": {f"{n}.js": "" for n in range(21)}}, "at most 20 files"),
        ({"text": "a\0"}, "not UTF-8"),
        ({"text": "a" * 200_000}, "at most 128 KB"),
    ],
)
def test_an_unreadable_answer_is_refused(stored, reason):
    with pytest.raises(AnswerError, match=reason):
        Answer.from_json({"main": stored})


def test_a_verdict_survives_json():
    replay = Replay(((3, 1_000_000),), 7, "small")
    failure = Feedback(Mark.FAIL, "No.", ("Why.",), ("a", "b"), 2, replay, Misconception.ONE_QUEUE)
    verdict = Verdict((PartResult.scored(0.5, failure),))
    assert Verdict.from_json(json.loads(json.dumps(verdict.to_json()))) == verdict


def test_a_stored_verdict_needs_no_optional_field():
    stored = {"score": 1, "status": "correct", "feedback": [{"mark": "pass", "message": "Yes."}]}
    assert Verdict.from_json({"parts": [stored]}).parts[0] == PartResult(
        1.0, Status.CORRECT, (Feedback(Mark.PASS, "Yes."),)
    )
