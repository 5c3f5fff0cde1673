import pytest

import grader
from courses import grading, publishing
from courses.models import Submission
from tests.courses.samples import PREDICTION, SECRET
from tests.courses.visiting import HTMX, post

MARKUP = "</textarea><script>alert(1)</script>"


def test_an_answer_is_saved_as_typed_and_queued_after_the_commit(school, student, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks() as callbacks:
        response = post(student, school.prediction, {"main:text": " sync\r\ntick\r\n"})

    submission = Submission.objects.get()
    assert response.url == submission.get_absolute_url()
    assert (submission.student, submission.version) == (school.student, school.prediction.current)
    assert submission.answer == {"main": {"text": " sync\ntick\n"}}
    assert len(callbacks) == 1


def test_the_page_reopens_with_the_students_own_last_answer(school, student, signed_in):
    post(student, school.code, {"main:file:main.js": "// first try"})
    post(student, school.code, {"main:file:main.js": "// second try"})

    assert "// second try</textarea>" in student.get(school.code.get_absolute_url()).text
    assert "second try" not in signed_in(school.classmate).get(school.code.get_absolute_url()).text


@pytest.mark.parametrize(
    ("text", "reason"),
    [("  \n ", "Type the lines"), ("line\n" * 40_000, "128 KB"), ("a\0b", "Not submitted")],
    ids=["blank", "too large", "not text"],
)
def test_an_unreadable_answer_is_handed_back_and_costs_nothing(school, student, text, reason):
    response = post(student, school.prediction, {"main:text": text})

    assert response.status_code == 422
    assert reason in response.text
    assert f"\n{text}</textarea>" in response.text
    assert not Submission.objects.exists()


@pytest.mark.parametrize(
    "fields", [{}, {"main:text": "later"}, {"main:file:../x.js": "1"}, {"main:file:hidden.js": "1"}]
)
def test_a_form_without_the_editable_file_is_refused(school, student, fields):
    assert post(student, school.code, fields).status_code == 422
    assert not Submission.objects.exists()


def test_an_answer_to_a_replaced_version_is_handed_back_with_the_new_program(school, student):
    opened = student.get(school.prediction.get_absolute_url()).context["variant"]
    changed = PREDICTION | {"main.js": 'console.log("rewritten");'}
    publishing.publish(school.prediction, grader.Exercise.from_files(changed))

    response = post(student, school.prediction, {"variant": opened.pk, "main:text": "my answer"})

    assert "changed while you were working" in response.text
    assert "rewritten" in response.text
    assert "my answer</textarea>" in response.text
    assert not Submission.objects.exists()


def test_htmx_is_not_sent_to_the_sign_in_page(school, client):
    assert client.post(school.prediction.get_absolute_url(), headers=HTMX).status_code == 401


@pytest.mark.parametrize(
    "source",
    ["console.log('later')", "console.log(require('./hidden').key)", "throw new Error(require('./hidden').key)"],
)
def test_solutions_and_hidden_files_reach_no_page(school, student, source):
    submission_url = post(student, school.code, {"main:file:main.js": source}).url
    grading.grade(Submission.objects.get().pk)

    pages = [student.get(url).text for url in (school.code.get_absolute_url(), submission_url)]

    assert all("visible" in page and "Not yet" in page for page in pages)
    assert not any(SECRET in page or "hidden.js" in page for page in pages)


def test_what_people_write_stays_text(school, student):
    files = PREDICTION | {
        "exercise.yaml": f"kind: predict-output\ntopic: t\ntitle: '{MARKUP}'",
        "prompt.md": f"{MARKUP}\n\n[link](javascript:alert(1))\n\n```js\n{MARKUP}\n```",
        "main.js": f"console.log('ok'); // {MARKUP}",
    }
    publishing.publish(school.prediction, grader.Exercise.from_files(files))
    submission_url = post(student, school.prediction, {"main:text": MARKUP}).url
    grading.grade(Submission.objects.get().pk)

    for url in (school.prediction.get_absolute_url(), submission_url, "/courses/js/exercises/", "/courses/js/history/"):
        page = student.get(url).text
        assert "&lt;script&gt;" in page
        assert "<script>" not in page
        assert 'href="javascript' not in page


def test_a_withdrawn_exercise_is_gone_but_its_submissions_stay(school, student, predict):
    submission = predict()
    school.course.exercises.update(current=None)

    assert student.get(school.prediction.get_absolute_url()).status_code == 404
    assert "has been withdrawn" in student.get(submission.get_absolute_url()).text


def test_a_file_that_a_later_part_edits_is_not_called_read_only(school, student):
    parts = "[{id: guess, kind: predict-output}, {id: mend, kind: code, files: {data.js: read-only}}]"
    files = {"exercise.yaml": f"title: Both\ntopic: t\nparts: {parts}", "main.js": "console.log(1);", "data.js": ""}
    exercise = school.add_exercise("both", files | {"solution/mend/main.js": "console.log(2);"})

    page = student.get(exercise.get_absolute_url()).text

    assert 'main.js</span><span class="hint">Starter' in page
    assert 'data.js</span><span class="hint">Read-only' in page
