"""What the API holds back. These tests read the bytes of every reply that a student can get."""

import pytest

import simulator
from courses import job_tasks, marking
from courses.models import Assignment, Replay, Reveal, Submission
from tests.courses import samples
from tests.courses.api.calling import API, get, path_of, post, refusal, submit, with_token
from tests.courses.samples import ORDERING, SECRET
from tests.courses.test_revealing import PROGRAM
from tests.courses.visiting import grade

WRONG = {"main": {"text": "sync\npromise\ntick"}}


@pytest.fixture
def exercise(school):
    typed = ORDERING["exercise.yaml"].replace("shuffled", "typed")
    return school.add_exercise("typed", ORDERING | {"exercise.yaml": typed, "main.js": PROGRAM})


def graded(api, where, answer=WRONG):
    response = submit(api, get(api, path_of(where))["variant"], answer=answer, key=f"key-{Submission.objects.count()}")
    return grade(Submission.objects.get(pk=response.json()["id"]))


def trace(api, submission, part="main"):
    url = f"{API}/submissions/{submission.pk}/traces/{part}"
    api.get(url)
    for row in Replay.objects.all():
        job_tasks.perform("Replay", row.pk)
    return api.get(url)


def everything_sent(api, submission):
    variant = submission.variant
    paths = [f"/courses/js/{name}" for name in ("exercises", "assignments", "grades", "submissions", "gradebook")]
    paths += [path_of(variant.version.exercise), path_of(variant.assigned or variant.version.exercise)]
    paths += [f"/submissions/{submission.pk}", f"/submissions/{submission.pk}/answer"]
    replies = [api.get(API + path) for path in paths]
    replies += [submit(api, variant.pk, answer=submission.answer, key=submission.receipts.get().key)]
    replies += [trace(api, submission, part.id) for part in variant.instance.parts]
    return "".join(reply.text for reply in replies)


def test_the_run_is_cut_and_the_explanation_kept_until_attempts_run_out(school, api, exercise, assign):
    assigned = assign(exercise, attempts=2)
    first = graded(api, assigned)

    assert "theEnd" in trace(with_token(school.instructor), first).text
    sent = everything_sent(api, first)
    assert (trace(api, first).json()["cut"], "theEnd" in sent, SECRET in sent) == (True, False, False)

    graded(api, assigned, {"main": {"text": "again"}})
    sent = everything_sent(api, first)
    assert (trace(api, first).json()["cut"], "theEnd" in sent, SECRET in sent) == (False, True, True)


@pytest.mark.parametrize(
    ("files", "answer"),
    [
        (samples.CODE, {"main.js": "require('./hidden'); console.log('mine')"}),
        (samples.TWO_FILES, {"main.js": "console.log(process.env.WORD === 'later' ? 'mine' : process.env.WORD)"}),
    ],
    ids=["hidden file", "hidden scenario"],
)
def test_even_a_revealed_exercise_holds_no_solution_or_hidden_material(school, api, student, files, answer):
    submission = graded(api, school.add_exercise("secretive", files), {"main": {"files": answer}})
    student.post(f"/variants/{submission.variant_id}/give-up/")

    sent = everything_sent(api, submission)

    assert trace(api, submission).json()["cut"] is False
    assert [text in sent for text in ("mine", SECRET, "setImmediate(() =>")] == [True, False, False]


@pytest.mark.parametrize("files", [samples.QUIZ, samples.PARTS], ids=["quiz", "parts"])
def test_a_question_holds_no_reason_or_model_answer(school, api, files):
    sent = api.get(API + path_of(school.add_exercise("asked", files))).text

    assert [text in sent for text in ("blanks", SECRET, '"right"', "fast")] == [True, False, False, False]


def test_held_back_scores_look_alike_whether_right_or_wrong(school, exercise, set_work):
    never = dict.fromkeys(("show_scores", "show_feedback", "show_solutions"), Reveal.NEVER)
    assigned = set_work(exercise, **never).assigned.get()
    right, wrong = with_token(school.student), with_token(school.classmate)
    submissions = [graded(right, assigned, {"main": {"text": "sync\ntick\npromise\ntheEnd"}}), graded(wrong, assigned)]
    marking.mark(submissions[1], school.instructor, "main", 0.5, "Half marks")

    def seen(api, submission):
        personal = ("id", "student", "variant", "submitted_at")
        own = [get(api, f"/submissions/{submission.pk}"), *get(api, "/courses/js/submissions")["items"]]
        own += [submit(api, submission.variant_id, answer=submission.answer).json(), get(api, path_of(assigned))]
        lists = [get(api, f"/courses/js/{name}") for name in ("exercises", "assignments", "grades")]
        return [{name: value for name, value in each.items() if name not in personal} for each in own] + lists

    assert seen(right, submissions[0]) == seen(wrong, submissions[1])
    assert refusal(trace(wrong, submissions[1])) == (404, "not_found")
    rows = get(with_token(school.instructor), "/courses/js/gradebook")["items"]
    assert {row["username"]: row["total"] for row in rows} == {"student": 1, "classmate": 0.5}

    Assignment.objects.update(show_scores=Reveal.AT_ONCE)
    assert get(wrong, f"/submissions/{submissions[1].pk}")["verdict"] == {
        "status": "wrong",
        "score": 0.5,
        "parts": None,
    }
    assert get(wrong, "/courses/js/grades")["items"][0]["score"] == 0.5
    assert refusal(trace(wrong, submissions[1])) == (404, "not_found")

    Assignment.objects.update(show_feedback=Reveal.AT_ONCE)
    assert "Half marks" in everything_sent(wrong, submissions[1])


def test_hints_come_one_at_a_time_and_the_page_shows_them_too(api, student, exercise):
    shown = get(api, path_of(exercise))
    assert shown["hints"] == {"shown": [], "left": 2}

    hinted = post(api, f"/variants/{shown['variant']}/hints", {})

    assert (hinted.json()["hints"], "Second" in hinted.text) == ({"shown": ["First nudge"], "left": 1}, False)
    assert "First nudge" in student.get(exercise.get_absolute_url()).text
    assert refusal(post(api, f"/variants/{shown['variant']}/hints", {"part": "none"})) == (404, "not_found")


def test_an_assignment_that_has_not_opened_shows_nothing_of_its_exercise(api, exercise, set_work):
    assigned = set_work(exercise).assigned.get()
    variant = get(api, path_of(exercise))["variant"]
    assert variant == get(api, path_of(assigned))["variant"]

    Assignment.objects.update(opens_at=assigned.assignment.due_at)

    assert refusal(api.get(API + path_of(exercise))) == (409, "set_aside")
    assert refusal(api.get(API + path_of(assigned))) == (404, "not_found")
    assert refusal(post(api, f"/variants/{variant}/hints", {})) == (404, "not_found")
    assert "typed" not in api.get(f"{API}/courses/js/assignments").text + api.get(f"{API}/courses/js/grades").text


def test_no_request_runs_a_students_code(school, api, monkeypatch):
    submission = graded(api, school.code, {"main": {"files": {"main.js": "console.log('mine')"}}})
    monkeypatch.setattr(simulator.Process, "__init__", lambda *_, **__: pytest.fail("A request ran a program."))

    assert submit(api, submission.variant_id, answer=submission.answer).json()["state"] == "queued"
    assert api.get(get(api, f"/submissions/{submission.pk}")["verdict"]["parts"][0]["trace"]).status_code == 202
