import json

import pytest

from grader import Answer, AnswerError, Feedback, Mark, Status, Verdict


@pytest.mark.parametrize("stored", [{"text": "a\nb"}, {"files": {"main.js": "1"}}])
def test_an_answer_is_stored_with_only_its_own_field(stored):
    assert Answer.from_json(stored).to_json() == stored


@pytest.mark.parametrize(
    ("stored", "reason"),
    [
        ("a", "An answer is"),
        ({"text": 1}, "An answer is"),
        ({"lines": []}, "An answer is"),
        ({"files": {"main.js": {"nested": []}}}, "An answer is"),
        ({"files": {"../main.js": ""}}, "not a file name"),
        ({"files": {f"{n}.js": "" for n in range(21)}}, "at most 20 files"),
        ({"text": "a\0"}, "not UTF-8"),
        ({"text": "a" * 200_000}, "at most 128 KB"),
    ],
)
def test_an_unreadable_answer_is_refused(stored, reason):
    with pytest.raises(AnswerError, match=reason):
        Answer.from_json(stored)


def test_a_verdict_survives_json():
    verdict = Verdict.wrong(Feedback(Mark.FAIL, "No.", ("Why.",), ("a", "b"), 2, ((3, 1_000_000),)))
    assert Verdict.from_json(json.loads(json.dumps(verdict.to_json()))) == verdict


def test_a_stored_verdict_needs_no_optional_field():
    stored = {"score": 1, "status": "correct", "feedback": [{"mark": "pass", "message": "Yes."}]}
    assert Verdict.from_json(stored) == Verdict(1.0, Status.CORRECT, (Feedback(Mark.PASS, "Yes."),))
