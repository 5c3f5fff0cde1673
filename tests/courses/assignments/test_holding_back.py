"""These tests read the bytes of every page that a student can reach."""

import re
from datetime import timedelta

import pytest

from courses.models import Assignment
from tests.courses.samples import ORDERING, SECRET
from tests.courses.visiting import graded

RIGHT = {"main:text": "sync\ntick\npromise\nimmediate"}
WRONG = {"main:text": "sync\npromise\ntick\nimmediate"}
SIGNS = {
    "score": r"Solved|Correct|Partly right|Not yet|\d%<|full marks|[1-9] of \d+ solved|verdict (wrong|correct)",
    "feedback": "first wrong line|Step by step|Worth another look",
    "solution": SECRET,
}


@pytest.fixture
def exercise(school):
    return school.add_exercise("four", ORDERING)


def shown(client, submission):
    own, exercise = submission.get_absolute_url(), submission.version.exercise
    urls = [f"/courses/js/{path}" for path in ("", "exercises/", "history/", "assignments/week-1/")]
    urls += [own, f"{own}result/", f"{own}report/", submission.variant.get_absolute_url(), exercise.get_absolute_url()]
    text = "".join(client.get(url, follow=True).text for url in urls)
    found = {name for name, sign in SIGNS.items() if re.search(sign, text)}
    if client.get(f"{own}replays/main/").status_code != 404:
        found.add("feedback")
    return found


def held(until):
    return dict.fromkeys(("show_scores", "show_feedback", "show_solutions"), until)


def test_a_right_answer_looks_like_a_wrong_one_until_the_last_extension_ends(
    school, student, exercise, set_work, later
):
    assignment = set_work(exercise, **held("closed"))
    due_at = assignment.due_at + timedelta(days=2)
    school.course.extensions.create(assignment=assignment, student=school.classmate, due_at=due_at)
    wrong, right = (graded(student, assignment.assigned.get(), answer) for answer in (WRONG, RIGHT))

    assert shown(student, wrong) == shown(student, right) == set()
    later(days=2)
    assert shown(student, wrong) == set()
    later(days=2)
    assert shown(student, wrong) == {"score", "feedback", "solution"}


def test_scores_feedback_and_solutions_are_released_one_by_one(student, teacher, exercise, set_work):
    submission = graded(student, set_work(exercise, attempt_limit=1, **held("never")).assigned.get(), WRONG)
    assert shown(student, submission) == set()
    assert "Partly right" in teacher.get(submission.get_absolute_url()).text

    released = set()
    for name, setting in zip(SIGNS, held(None), strict=True):
        Assignment.objects.update(**{setting: "finished"})
        released.add(name)
        assert shown(student, submission) == released


def test_practice_begun_earlier_does_not_show_a_solution_that_is_held_back(student, exercise, set_work, later):
    practice = graded(student, exercise, WRONG)
    set_work(exercise, show_solutions="never")
    later(days=2)

    student.post(f"/variants/{practice.variant_id}/give-up/")

    assert "solution" not in shown(student, practice)
