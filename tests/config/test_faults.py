"""Real processes are killed, cut off and starved. Each accepted answer ends with one verdict, or as our failure."""

import html
import os
import re
import secrets
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from urllib.error import HTTPError

import psycopg
import pytest
from redis import Redis

from courses.grading import MAX_TRIES
from tests.config.hosts import ONE_ATTEMPT, id_of
from tests.config.small_disk import NOT_ALLOWED
from tests.live_site import CODE, GREEDY, LOOPLAB, SOLUTION, Site
from tests.servers import wait_for

QUEUE = "looplab:celery"
FIELD = "main:file:main.js"


@pytest.fixture
def hosts(hosts):
    """Whatever the test did, it must hold for every submission so far."""
    yield hosts
    sql = hosts.database.sql
    wait_for(lambda: not sql("SELECT 1 FROM courses_submission WHERE state IN ('queued', 'running')"), "grading")
    ends = sql(
        "SELECT state, is_attempt, verdict_id, array(SELECT id FROM courses_verdict WHERE submission_id = s.id) "
        "FROM courses_submission s"
    )
    for state, is_attempt, current, verdicts in ends:
        assert (state, is_attempt, verdicts) in [("graded", True, [current]), ("failed", False, [])]


@pytest.fixture
def redis(hosts):
    with Redis.from_url(hosts.redis.url) as client:
        yield client


def tries(hosts, submission):
    return hosts.database.sql("SELECT tries FROM courses_submission WHERE id = %s", id_of(submission))[0][0]


def times_logged(hosts, name, text):
    return hosts[name].output.count(text)


@contextmanager
def in_mid_task(hosts, student):
    """Submits, and holds the worker between its claim and the saving of its verdict."""
    with closing(psycopg.connect(hosts.database.url)) as holder:
        holder.execute("LOCK TABLE courses_verdict IN SHARE MODE")
        submission = student.submit_code(SOLUTION)
        wait_for(lambda: hosts.database.sql("SELECT 1 FROM pg_locks WHERE NOT granted"), "the worker to save")
        yield submission


def refusal_of(student, form):
    """The form that comes back in place of a verdict."""
    with pytest.raises(HTTPError) as raised:
        student.send(CODE, form)
    return form_sent_back(raised.value)


def form_sent_back(error):
    page = error.read().decode()
    assert (error.code, "Your answer may not have been saved, but it is still here" in page) == (503, True)
    fields = re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', page)
    fields += re.findall(r'<textarea name="([^"]+)"[^>]*>\n(.*?)</textarea>', page, re.DOTALL)
    return {name: html.unescape(value) for name, value in fields}


@pytest.mark.parametrize("victim", ["its processes", "the whole worker"])
def test_a_worker_is_killed_in_mid_task(hosts, victim):
    student = hosts.student()

    with in_mid_task(hosts, student) as submission:
        if victim == "its processes":
            for pid in hosts["worker"].descendants():
                os.kill(pid, signal.SIGKILL)
        else:
            hosts.kill("worker")
            hosts.start("worker")

    assert student.verdict(submission) == "correct"
    assert tries(hosts, submission) == 2


def test_an_answer_that_brings_down_every_worker_is_a_grader_error_and_costs_no_attempt(hosts):
    student, classmate = hosts.student(), hosts.student()

    fatal = student.submit_code(GREEDY, ONE_ATTEMPT)

    assert classmate.verdict(classmate.submit_code(SOLUTION)) == "correct"
    assert student.verdict(fatal) == "failed"
    assert "does not count as an attempt" in student.get(fatal)
    assert times_logged(hosts, "worker", "passed LOOPLAB_WORKER_MEMORY") == MAX_TRIES
    assert student.verdict(student.submit_code(SOLUTION, ONE_ATTEMPT)) == "correct"


def test_redis_stops_and_comes_back_empty(hosts, redis):
    students = [hosts.student() for _ in range(3)]
    with hosts.frozen("worker"):
        submissions = [student.submit_code(SOLUTION) for student in students[:2]]
        assert redis.llen(QUEUE)
        hosts.redis.stop()
    try:
        submissions.append(students[2].submit_code(SOLUTION))
        assert "Grading" in students[2].get(submissions[2])
        assert hosts.probe("/readyz")[0] == 200
        assert hosts.metrics()["looplab_queue_up"] == 0
    finally:
        hosts.redis.start()

    assert [student.verdict(each) for student, each in zip(students, submissions, strict=True)] == ["correct"] * 3


def test_a_task_is_delivered_many_times(hosts, redis):
    student = hosts.student()
    with hosts.frozen("worker"):
        submissions = [student.submit_code(SOLUTION) for _ in range(2)]  # the first may go straight to the worker
        redis.lpush(QUEUE, *redis.lrange(QUEUE, 0, -1) * 10)

    assert [student.verdict(each) for each in submissions] == ["correct"] * 2
    wait_for(lambda: not redis.llen(QUEUE), "the repeats")
    assert [tries(hosts, each) for each in submissions] == [1, 1]


@pytest.mark.parametrize("outage", ["brief", "longer than a try"])
def test_the_database_restarts_in_mid_task_and_uses_up_no_try(hosts, outage):
    student = hosts.student()
    form = student.hidden_fields(CODE) | {FIELD: f"\n{SOLUTION}// </textarea> & more"}
    timeouts = times_logged(hosts, "worker", "Hard time limit")

    with in_mid_task(hosts, student) as submission:
        hosts.database.stop()
    try:
        sent_back = refusal_of(student, form)
        assert [hosts.probe(path)[0] for path in ("/healthz", "/readyz")] == [200, 503]
        if outage != "brief":
            wait_for(lambda: times_logged(hosts, "worker", "Hard time limit") > timeouts, "the try to run out")
    finally:
        hosts.database.start()

    assert student.verdict(submission) == "correct"
    assert tries(hosts, submission) == 1
    assert sent_back == form
    assert student.verdict(student.send(CODE, sent_back)) == "correct"


def test_the_web_process_is_killed_between_commit_and_enqueue(hosts, redis):
    student = hosts.student()
    newest = "SELECT max(id) FROM courses_submission"
    before = hosts.database.sql(newest)

    with hosts.frozen("sweeper"), ThreadPoolExecutor() as threads:
        redis.client_pause(60_000, all=False)  # holds the message back, and drops it if its sender goes
        try:
            request = threads.submit(student.submit_code, SOLUTION)
            wait_for(lambda: hosts.database.sql(newest) != before, "the commit")
            hosts.kill("web")
            hosts.start("web")
        finally:
            redis.client_unpause()
        submission = f"/submissions/{hosts.database.sql(newest)[0][0]}/"
        assert isinstance(request.exception(), OSError)
        assert "Grading" in student.get(submission)
        assert (tries(hosts, submission), redis.llen(QUEUE)) == (0, 0)

    assert student.verdict(submission) == "correct"


def test_the_sweeper_works_through_a_backlog_and_does_not_add_to_it(hosts, redis):
    student, classmate = hosts.student(), hosts.student()
    state = "SELECT state FROM courses_submission WHERE id = %s"

    with hosts.frozen("worker"):
        held = student.submit_code(SOLUTION)
        for _ in range(10):
            classmate.submit_code(SOLUTION)
        backlog = redis.llen(QUEUE)
        hosts.database.sql("UPDATE courses_submission SET submitted_at = '2020-01-01' WHERE state = 'queued'")
        abandon = "UPDATE courses_submission SET state = 'running', tries = 1, claimed_at = '2020-01-01' WHERE id = %s"
        for _sweep in range(2):  # the second shows that the first has finished
            hosts.database.sql(abandon, id_of(held))
            wait_for(lambda: hosts.database.sql(state, id_of(held)) == [("queued",)], "a sweep")

        assert redis.llen(QUEUE) == backlog >= 10

    assert student.verdict(held) == "correct"


def test_postgresqls_disk_fills(hosts, disk):
    if not disk:
        pytest.skip(NOT_ALLOWED)
    student, accepted = hosts.student(), []
    hidden = student.hidden_fields(CODE)

    with disk.full(hosts.database.folder), pytest.raises(HTTPError) as raised:  # noqa: PT012
        for _ in range(20):  # until the pages that it already has are used up
            form = hidden | {FIELD: f"{SOLUTION}// {secrets.token_urlsafe(15_000)}"}
            accepted.append(student.send(CODE, form))
    hosts.database.stop()  # it stops by itself if the write-ahead log is what found no room
    hosts.database.start()

    assert form_sent_back(raised.value) == form
    accepted.append(student.send(CODE, form))
    assert {student.verdict(each) for each in accepted} == {"correct"}


def test_the_default_set_ups_disks_fill(disk, tmp_path):
    if not disk:
        pytest.skip(NOT_ALLOWED)
    data, queue = tmp_path / "data", tmp_path / "data/queue"
    disk.mount(data, megabytes=64)
    disk.mount(queue, megabytes=1)

    with Site(tmp_path, looplab=[*disk.entrance, *LOOPLAB], LOOPLAB_WORKERS="1").running() as site:
        student = site.visitor()
        form = student.hidden_fields(CODE) | {FIELD: SOLUTION}
        with disk.full(queue):
            unsent = student.send(CODE, form)
            assert "No space left on device" in site.output
        assert student.verdict(unsent) == "correct"

        worker = site.service("--queues=celery")
        os.killpg(worker, signal.SIGSTOP)
        waiting = student.send(CODE, form)
        site.python("from django.db import connection; connection.cursor().execute('PRAGMA wal_checkpoint(TRUNCATE)')")
        with disk.full(data):
            os.killpg(worker, signal.SIGCONT)
            sent_back = refusal_of(student, form)
            wait_for(lambda: "waits for the database: database or disk is full" in site.output, "the worker's try")

        assert [student.verdict(each) for each in (waiting, student.send(CODE, sent_back))] == ["correct"] * 2
        ends = "print([(each.tries, each.verdicts.count()) for each in Submission.objects.all()])"
        assert site.python(ends) == str([(1, 1)] * 3)
