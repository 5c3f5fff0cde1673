from datetime import timedelta

import pytest
from django.conf import settings
from django.db.models import F

from config.celery import app
from courses import job_tasks
from courses.models import Replay, Submission, Trial
from courses.side_runs import results, trials
from simulator.process import Process
from tests.courses.samples import SECRET, TWO_FILES
from tests.courses.visiting import HTMX, graded, post
from tests.grader.builders import coding

RUN = {"run": "main", "main:file:main.js": "console.log(process.env.WORD, '<b>', '\\0'); null.x"}


@pytest.fixture
def exercise(school):
    return school.add_exercise("two-files", TWO_FILES)


def test_a_run_shows_the_visible_scenarios_only_and_is_no_attempt(student, exercise, assign):
    response = post(student, assign(exercise, attempts=1), RUN)
    assert ("Running" in response.text, "null.x</textarea>" in response.text) == (True, True)

    job_tasks.perform("Trial", Trial.objects.get().pk)

    page = student.get(Trial.objects.get().get_absolute_url()).text
    assert all(text in page for text in ("in English", "later &lt;b&gt;", "TypeError", "Exit code 1"))
    assert SECRET not in page
    assert not Submission.objects.exists()


def test_runs_are_limited_for_each_student_and_submitting_is_not(school, student, signed_in, exercise):
    statuses = [post(student, exercise, RUN, headers=HTMX).status_code for _ in range(trials.RATE.most + 1)]

    assert statuses == [202] * trials.RATE.most + [422]
    assert post(signed_in(school.classmate), exercise, RUN).status_code == 202
    assert post(student, exercise, {"main:file:main.js": "1"}).status_code == 302
    Trial.objects.update(created_at=F("created_at") - timedelta(minutes=1))
    assert post(student, exercise, RUN).status_code == 202


def test_only_code_can_be_run(school, student):
    assert post(student, school.prediction, {"run": "main", "main:text": "sync"}).status_code == 404


def test_side_runs_stay_out_of_the_grading_queue():
    assert app.amqp.router.route({}, job_tasks.perform.name)["queue"].name == settings.PLAYGROUND_QUEUE


def test_no_request_simulates_a_students_code(student, exercise, monkeypatch):
    wrong = graded(student, exercise, {"main:file:main.js": "console.log('wrong')"})
    monkeypatch.setattr(Process, "__init__", lambda *_, **__: pytest.fail("A program was run in a request."))

    responses = [
        post(student, exercise, RUN),
        student.get(Trial.objects.get().get_absolute_url()),
        student.get(wrong.get_absolute_url()),
        student.get(f"{wrong.get_absolute_url()}replays/main/"),
        post(student, exercise, {"main:file:main.js": "console.log('new')"}),
    ]

    assert [each.status_code for each in responses] == [202, 200, 200, 200, 302]


def test_a_lost_replay_is_given_up_and_can_be_asked_for_again(student, exercise):
    url = f"{graded(student, exercise, {'main:file:main.js': '1'}).get_absolute_url()}replays/main/"
    student.get(url)
    Replay.objects.update(created_at=F("created_at") - timedelta(minutes=5))

    assert "could not replay" in student.get(url).text
    assert "Replaying" in student.get(url).text


def test_old_runs_are_deleted(student, exercise):
    post(student, exercise, RUN)
    Trial.objects.update(created_at=F("created_at") - results.KEEP)
    post(student, exercise, RUN)
    newest = Trial.objects.latest("pk")

    job_tasks.sweep()

    assert list(Trial.objects.all()) == [newest]


def test_the_page_lists_the_visible_requests_and_a_run_shows_their_answers(school, student):
    server = "require('http').createServer((req, res) => res.end('<i>')).listen(80);"
    fields = "requests: [1.5s /<b>]\nscenarios: [{name: open}, {name: shut, hidden: true, requests: [/secret]}]"
    exercise = school.add_exercise("server", coding(server, fields).files)

    page = student.get(exercise.get_absolute_url()).text
    assert "<td>1,500 ms</td><td><code>GET /&lt;b&gt;</code>" in page
    assert "/secret" not in page

    post(student, exercise, {"run": "main", "main:file:main.js": server})
    job_tasks.perform("Trial", Trial.objects.get().pk)
    page = student.get(Trial.objects.get().get_absolute_url()).text
    assert ("Still listening" in page, "gets status 200 and “&lt;i&gt;”" in page) == (True, True)


def test_awaiting_a_replay_tells_a_stranger_only_that_it_is_pending(school, student, signed_in, exercise):
    url = f"{graded(student, exercise, {'main:file:main.js': '1'}).get_absolute_url()}replays/main/"
    first, row, stranger = student.get(url).text, Replay.objects.get(), signed_in(school.classmate)
    again = f"{url}?awaiting={row.pk}"
    assert f'hx-get="{again}"' in first
    assert "Replaying" in stranger.get(again).text

    job_tasks.perform("Replay", row.pk)

    assert "Replaying" not in student.get(again).text
    assert [stranger.get(f"{url}?awaiting={each}").status_code for each in (row.pk, "x", "9" * 5000)] == [404] * 3
