"""Submitting through the API: keys, refusals, and the limits on a request."""

import json
from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.test import Client
from django.utils import timezone

import grader
from courses import publishing, variants
from courses.assignments import timed_drafts
from courses.demo import answers
from courses.models import Counts, Submission, Variant
from tests.courses import samples, visiting
from tests.courses.api.calling import API, get, path_of, post, refusal, submit, with_token
from tests.courses.visiting import grade


def variant_of(api, where):
    return get(api, path_of(where))["variant"]


@pytest.mark.parametrize("name", samples.OF_EVERY_KIND)
def test_every_kind_is_asked_in_full_and_its_right_answer_is_graded(school, api, name):
    shown = get(api, path_of(school.add_exercise(name, samples.OF_EVERY_KIND[name])))
    variant = Variant.objects.get(pk=shown["variant"])
    right = answers.right(variant.instance).to_json()

    sent = submit(api, variant.pk, answer=right).json()
    grade(Submission.objects.get())

    assert {part["id"]: {"kind": part["kind"], **part["question"]} for part in shown["parts"]} == variant.data[
        "questions"
    ]
    assert (sent["state"], sent["verdict"]) == ("queued", None)
    assert get(api, f"/submissions/{sent['id']}")["verdict"]["status"] in ("correct", "needs-marking")
    stored = get(api, f"/submissions/{sent['id']}/answer")["answer"]
    assert grader.Answer.from_json(stored).to_json() == right


def test_a_key_gets_its_first_submission_and_takes_no_other_answer(school, api):
    variant = variant_of(api, school.prediction)
    first = submit(api, variant, key="one").json()
    grade(Submission.objects.get())

    again = submit(api, variant, key="one")

    assert (again.status_code, again.json()["id"], again.json()["verdict"]["score"]) == (201, first["id"], 1)
    assert refusal(submit(api, variant, "tick", key="one")) == (409, "key_reused")
    code = {"main": {"files": {"main.js": ""}}}
    assert refusal(submit(api, variant_of(api, school.code), answer=code, key="one")) == (409, "key_reused")
    assert Submission.objects.count() == 1


def test_keys_are_each_students_own(school, api):
    classmate = with_token(school.classmate)

    ids = {submit(each, variant_of(each, school.prediction), key="one").json()["id"] for each in (api, classmate)}

    assert len(ids) == 2


def test_a_key_that_brought_an_old_answer_is_remembered_too(api, set_work):
    variant = variant_of(api, set_work(counts=Counts.LAST).assigned.get())
    ids = [submit(api, variant, text, key).json()["id"] for text, key in ["a1", "a2", "b3", "a2"]]

    assert [ids.index(each) for each in ids] == [0, 0, 2, 0]
    assert refusal(submit(api, variant, "c", "2")) == (409, "key_reused")


def test_a_retry_is_answered_after_the_deadline_and_a_new_answer_is_not(api, assign, later):
    variant = variant_of(api, assign())
    first = submit(api, variant, key="one").json()["id"]
    later(days=2)

    assert submit(api, variant, key="one").json()["id"] == first
    assert submit(api, variant, "late", key="two").json() == {"error": "closed", "message": "The due time has passed."}


def test_attempts_are_shared_with_the_page(api, student, assign):
    assigned = assign(attempts=2)
    visiting.post(student, assigned, {"main:text": "a"})
    variant = variant_of(api, assigned)

    assert submit(api, variant, "b").status_code == 201
    assert refusal(submit(api, variant, "c")) == (409, "closed")
    assert get(api, path_of(assigned))["standing"]["attempts_left"] == 0


@pytest.mark.parametrize("change", ["published", "another", "assigned", "withdrawn"])
def test_a_variant_that_the_page_no_longer_gives_takes_only_retries(school, api, assign, change):
    exercise, variant = school.prediction, variant_of(api, school.prediction)
    first = submit(api, variant, key="one").json()["id"]

    {
        "published": lambda: publishing.publish(
            exercise, grader.Exercise.from_files(samples.PREDICTION | {"prompt.md": "New"})
        ),
        "another": lambda: variants.another(school.student, exercise.current),
        "assigned": assign,
        "withdrawn": lambda: school.course.exercises.update(current=None),
    }[change]()

    assert refusal(submit(api, variant, key="two")) == refusal(submit(api, variant)) == (409, "changed")
    assert refusal(post(api, f"/variants/{variant}/hints", {})) == (409, "changed")
    assert submit(api, variant, key="one").json()["id"] == first


def test_an_older_timed_draft_is_not_handed_in_over_a_later_answer(school, api, student, set_work, later):
    work = set_work(time_limit=10, counts=Counts.LAST)
    assert refusal(api.get(API + path_of(work.assigned.get()))) == (404, "not_found")
    assert post(api, f"/courses/js/assignments/{work.slug}/start", {}).json()["exercises"][0]["slug"] == "order"
    visiting.post(student, work.assigned.get(), {"main:text": "half done", "draft": ""})
    variant = variant_of(api, work.assigned.get())

    submit(api, variant, "finished")
    later(minutes=11)
    timed_drafts.submit_expired()

    assert [each.answer["main"]["text"] for each in Submission.objects.all()] == ["finished"]
    assert submit(api, variant, "more").json()["message"] == "Your time is up."


def test_a_retry_does_not_set_aside_a_newer_timed_draft(api, student, set_work, later):
    assigned = set_work(time_limit=10).assigned.get()
    student.post(assigned.assignment.get_absolute_url())
    submit(api, variant_of(api, assigned), "first", key="one")
    visiting.post(student, assigned, {"main:text": "newer", "draft": ""})

    submit(api, variant_of(api, assigned), "first", key="one")
    later(minutes=11)
    timed_drafts.submit_expired()

    assert [each.answer["main"]["text"] for each in Submission.objects.all()] == ["newer", "first"]


def test_an_exam_locks_what_it_locks_on_the_pages(school, api, student, set_work, predict):
    practice = grade(predict("wrong"))
    homework = set_work(title="Homework", opens_at=timezone.now() - timedelta(days=1)).assigned.get()
    exam = set_work(school.code, title="Exam", is_exam=True)
    twins = {
        "/courses": "/",
        "/courses/js/assignments": "/courses/js/",
        "/courses/js/grades": "/courses/js/",
        "/courses/js/exercises": "/courses/js/exercises/",
        "/courses/js/submissions": "/courses/js/history/",
        "/courses/js/assignments/exam": exam.get_absolute_url(),
        "/courses/js/assignments/homework": homework.assignment.get_absolute_url(),
        path_of(school.code): school.code.get_absolute_url(),
        path_of(homework): homework.get_absolute_url(),
        path_of(exam.assigned.get()): exam.assigned.get().get_absolute_url(),
        f"/submissions/{practice.pk}": practice.get_absolute_url(),
        f"/submissions/{practice.pk}/answer": practice.get_absolute_url(),
        f"/submissions/{practice.pk}/traces/main": f"{practice.get_absolute_url()}replays/main/",
    }

    def locked():
        found = {path for path in twins if api.get(API + path).status_code == 423}
        assert found == {path for path, page in twins.items() if student.get(page).status_code == 423}
        return len(found)

    assert locked() == 5
    assert refusal(submit(api, practice.variant_id)) == (423, "exam")
    other = variant_of(api, homework)
    assert refusal(post(api, "/courses/js/assignments/exam/start", {"code": "0"})) == (409, "not_started")
    assert exam.access_code not in post(api, "/courses/js/assignments/exam/start", {"code": exam.access_code}).text
    assert locked() == 8
    assert refusal(submit(api, other)) == refusal(post(api, f"/variants/{other}/hints", {})) == (423, "exam")
    code = {"main": {"files": {"main.js": ""}}}
    assert submit(api, variant_of(api, exam.assigned.get()), answer=code).status_code == 201


def test_an_archived_course_is_read_and_not_changed(school, api, set_work):
    set_work(school.code, time_limit=5)
    school.course.archived_at = timezone.now()
    school.course.save()
    variant = variant_of(api, school.prediction)

    assert refusal(submit(api, variant)) == refusal(post(api, f"/variants/{variant}/hints", {})) == (423, "archived")
    assert refusal(post(api, "/courses/js/assignments/week-1/start", {})) == (423, "archived")


def test_a_student_who_was_dropped_can_do_nothing(school, api, predict):
    submission = predict()
    school.student.enrolments.update(dropped_at=timezone.now())

    assert refusal(submit(api, submission.variant_id)) == (404, "not_found")
    assert refusal(api.get(f"{API}/submissions/{submission.pk}")) == (404, "not_found")
    assert get(api, "/courses") == {"count": 0, "items": []}


def answer_with(text):
    return b'{"answer": {"main": {"text": %s}}}' % text


BAD_BODIES = {
    "not JSON": (b"sync", 400),
    "not UTF-8": (answer_with(b'"\xff"'), 400),
    "lone surrogate": (answer_with(rb'"\ud800"'), 400),
    "long number": (answer_with(b"9" * 100_000), 400),
    "NaN": (answer_with(b"NaN"), 400),
    "nested": (answer_with(b"[" * 9 + b"]" * 9), 400),
    "deeply nested": (b"[" * 500_000, 400),
    "many values": (answer_with(json.dumps([0] * 5000).encode()), 400),
    "NUL": (answer_with(rb'"\u0000"'), 409),
    "NUL in a name": (rb'{"answer": {"\u0000": {"files": {"\u0000": ""}}}}', 409),
    "empty answer": (answer_with(b'""'), 409),
    "long answer": (answer_with(b'"%s"' % (b"a" * 200_000)), 409),
    "large": (answer_with(b'"%s"' % (b"a" * 2**20)), 413),
    "no body": (b"", 422),
    "null": (b"null", 422),
    "number for text": (answer_with(b"4"), 422),
    "unknown field": (b'{"answer": {"main": {"txet": "a"}}}', 422),
}


def test_a_bad_body_gets_a_short_error_and_saves_nothing(school, api):
    url = f"{API}/variants/{variant_of(api, school.prediction)}/submissions"

    replies = {name: api.generic("POST", url, body, "application/json") for name, (body, _) in BAD_BODIES.items()}

    assert {name: refusal(each)[0] for name, each in replies.items()} == {n: s for n, (_, s) in BAD_BODIES.items()}
    assert max(len(each.content) for each in replies.values()) < 300
    assert replies["unknown field"].json()["message"].startswith("body.answer.main.txet: ")
    assert not Submission.objects.exists()


def test_errors_that_django_makes_have_the_same_shape(school, api, monkeypatch):
    monkeypatch.setattr("courses.progress.standings", lambda *_: 1 / 0)
    api.raise_request_exception = False

    assert refusal(api.get(f"{API}/courses/js/exercises")) == (500, "unavailable")
    assert refusal(api.get(f"{API}/submissions/{'9' * 40}")) == (404, "not_found")
    assert refusal(api.get(f"{API}/courses/%00/grades")) == refusal(api.get("/api/v2/courses")) == (404, "not_found")
    assert refusal(api.get(f"{API}/courses/js/submissions?exercise=%00")) == (422, "invalid")
    assert refusal(api.get(f"{API}/courses?offset={'9' * 40}")) == (422, "invalid")
    assert (refusal(api.delete(f"{API}/courses")), api.delete(f"{API}/courses")["Allow"]) == (
        (405, "method_not_allowed"),
        "GET",
    )


def test_a_database_that_is_down_asks_the_caller_to_try_again(api):
    def down(*_query):
        raise OperationalError("connection refused")

    api.raise_request_exception = False
    with connection.execute_wrapper(down):
        response = submit(api, 1)

    assert (refusal(response), response["Retry-After"].isdecimal()) == ((503, "unavailable"), True)


def test_the_schema_is_public_and_keeps_the_policy(db):
    response = Client().get(f"{API}/openapi.json")

    assert response.json()["components"]["securitySchemes"] == {"Token": {"type": "http", "scheme": "bearer"}}
    assert "default-src 'none'" in response["Content-Security-Policy"]
