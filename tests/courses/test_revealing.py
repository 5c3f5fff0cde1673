"""What the server sends after a wrong answer. These tests read the bytes of its responses."""

import json
import re

import pytest
from django.utils import timezone

from courses import job_tasks
from courses.models import Assignment, Replay, Submission, Verdict
from tests.courses import samples
from tests.courses.samples import ORDERING, SECRET
from tests.courses.visiting import grade, graded, post

# The last line is in no file and no answer, so only a trace can hold it.
PROGRAM = """\
setImmediate(() => console.log("the" + "End"));
Promise.resolve().then(() => console.log("promise"));
process.nextTick(() => console.log("tick"));
console.log("sync");
"""
WRONG = {"main:text": "sync\npromise\ntick"}


@pytest.fixture
def exercise(school):
    typed = ORDERING["exercise.yaml"].replace("shuffled", "typed")
    return school.add_exercise("typed", ORDERING | {"exercise.yaml": typed, "main.js": PROGRAM})


def replay(client, submission):
    url = f"{submission.get_absolute_url()}replays/main/"
    client.get(url)
    for row in Replay.objects.all():
        job_tasks.perform("Replay", row.pk)
    return client.get(url).text


def document(page):
    return json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])


def everything_sent(client, submission):
    urls = (submission.variant.get_absolute_url(), submission.get_absolute_url(), "/courses/js/")
    pages = [client.get(url, follow=True).text for url in (*urls, f"{submission.get_absolute_url()}result/")]
    return "".join([*pages, replay(client, submission)])


def revealed(client, submission):
    sent = everything_sent(client, submission)
    assert ("theEnd" in sent) == (SECRET in sent), "the run and the explanation open together"
    return SECRET in sent


def test_while_attempts_remain_the_run_stops_at_the_first_wrong_step(student, exercise, assign):
    submission = graded(student, assign(exercise), WRONG)

    sent = document(replay(student, submission))

    [run] = sent["runs"]
    assert sent["step"] == submission.verdict.content.feedback[0].replay.event == len(run["trace"]["events"]) - 1
    assert [event["text"] for event in run["trace"]["events"] if "text" in event] == ["sync\n"]
    assert not revealed(student, submission)


def test_after_the_last_attempt_the_students_order_stands_beside_the_real_one(student, exercise, assign):
    assigned = assign(exercise, attempts=2)
    first = graded(student, assigned, WRONG)
    step = document(replay(student, first))["step"]

    post(student, assigned, {"main:text": "again"})
    assert not revealed(student, first), "an answer that is being graded may give its attempt back"
    grade(Submission.objects.first())

    assert revealed(student, first)
    sent = document(replay(student, first))
    assert (sent["answer"], sent["step"], sent["cut"]) == (["sync", "promise", "tick"], step, False)


def test_full_marks_reveal(student, exercise, assign):
    assigned = assign(exercise, attempts=None)
    wrong = graded(student, assigned, WRONG)

    graded(student, assigned, {"main:text": "sync\ntick\npromise\ntheEnd"})

    assert revealed(student, wrong)


def test_the_due_time_reveals_and_a_later_one_closes_again(student, exercise, assign):
    assigned = assign(exercise)
    submission = graded(student, assigned, WRONG)

    Assignment.objects.update(due_at=timezone.now())
    assert revealed(student, submission)

    Assignment.objects.update(due_at=assigned.assignment.due_at)
    assert not revealed(student, submission)


def test_what_staff_have_opened_does_not_reach_the_student(school, student, signed_in, exercise, assign):
    submission = graded(student, assign(exercise), WRONG)

    assert "theEnd" in replay(signed_in(school.instructor), submission)
    assert not revealed(student, submission)
    assert student.post(f"/variants/{submission.variant_id}/give-up/").status_code == 404


def test_practice_reveals_on_request_unless_the_exercise_is_assigned(student, exercise, assign):
    submission = graded(student, exercise, WRONG)
    assert not revealed(student, submission)

    student.post(f"/variants/{submission.variant_id}/give-up/")
    assert revealed(student, submission)

    assign(exercise)
    assert not revealed(student, submission)


def test_a_whole_run_of_code_still_holds_no_hidden_file_or_solution(school, student):
    submission = graded(student, school.code, {"main:file:main.js": "require('./hidden'); console.log('mine')"})
    student.post(f"/variants/{submission.variant_id}/give-up/")

    sent = replay(student, submission)

    assert {file["name"] for file in document(sent)["files"]} == {"main.js", "shown.js"}
    assert (SECRET in sent, samples.CODE["solution/main.js"][:12] in sent) == (False, False)


def test_a_verdict_of_another_engine_is_not_replayed(student, exercise):
    submission = graded(student, exercise, WRONG)
    Verdict.objects.update(engine_version="older")

    assert student.get(f"{submission.get_absolute_url()}replays/main/").status_code == 404
    assert "Step by step" not in student.get(submission.get_absolute_url()).text
