"""From a submitted form to a verdict, through a real queue and worker, in both set-ups."""

import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError

import pytest

from tests.courses.api import live
from tests.live_site import SLOW, SOLUTION, Site
from tests.servers import postgres_server, redis_server, wait_for


@pytest.fixture(scope="module")
def default_site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("default")).running() as site:
        yield site


@pytest.fixture(scope="module")
def class_site(tmp_path_factory):
    with postgres_server() as database, redis_server() as redis:
        site = Site(tmp_path_factory.mktemp("class"), LOOPLAB_DATABASE_URL=database, LOOPLAB_REDIS_URL=redis.url)
        with site.running():
            site.shared = {"LOOPLAB_DATABASE_URL": database, "LOOPLAB_REDIS_URL": redis.url}
            yield site


@pytest.fixture(params=["default_site", "class_site"])
def site(request):
    return request.getfixturevalue(request.param)


def test_each_set_up_uses_its_own_database_and_queue(default_site, class_site):
    describe = (
        "from django.db import connection; from config.celery import app;"
        "print(connection.vendor, app.connection().transport.driver_type)"
    )

    assert default_site.python(describe) == "sqlite filesystem"
    assert class_site.python(describe) == "postgresql redis"


def test_a_second_host_does_not_serve_with_a_secret_key_of_its_own(class_site, tmp_path):
    done = Site(tmp_path, **class_site.shared).run("serve", "--port", 0)

    assert done.returncode == 1
    assert done.stderr.startswith("This database is used with another secret key.")


def test_a_burst_of_answers_is_graded_once_each(site):
    student = site.visitor()
    sources = [SOLUTION, "console.log('by hand')"] * 12

    with ThreadPoolExecutor(8) as threads:
        submissions = list(threads.map(student.submit_code, sources))

    assert [student.verdict(each) for each in submissions] == ["correct", "wrong"] * 12
    assert site.python("print({each.verdicts.count() for each in Submission.objects.all()})") == "{1}"


def test_parallel_requests_get_one_variant_and_no_more_attempts_than_the_limit(site):
    site.run("manage", "add_assignment", "Race", "two-queues", "--due=2999-01-01 12:00", "--attempts=3")
    student = site.visitor()

    def guess(number):
        try:
            return student.post("/courses/node/assignments/race/two-queues/", **{"main:text": f"guess {number // 2}"})
        except HTTPError as error:
            return error.code

    with ThreadPoolExecutor(8) as threads:
        outcomes = set(threads.map(guess, range(16)))

    assert len(outcomes - {422}) == 3
    counts = "print([each.submissions.count() for each in Variant.objects.exclude(assigned=None)])"
    assert site.python(counts) == "[3]"


def test_parallel_starts_make_one_draw_and_the_sweeper_submits_the_draft(site):
    site.run("manage", "add_assignment", "Quiz", "taking-turns", "--due=2199-01-01 12:00")
    site.python("Assignment.objects.filter(slug='quiz').update(draw=1, time_limit=5)")
    student, quiz = site.visitor(), "/courses/node/assignments/quiz/"

    with ThreadPoolExecutor(8) as threads:
        assert set(threads.map(student.post, [quiz] * 8)) == {quiz}
    student.post(f"{quiz}taking-turns/", draft="", **{"main:text": "a guess"})

    assert site.python("print(Sitting.objects.update(started_at='2020-01-01 00:00Z'))") == "1"
    assert wait_for(lambda: "Best 0%" in student.get(quiz), "the draft's verdict")


def test_parallel_retries_through_the_api_make_one_submission(site):
    live.check_parallel_retries(live.add_course(site))


def test_output_that_a_database_cannot_hold_still_gets_a_verdict(site):
    student = site.visitor()

    assert student.verdict(student.submit_code(r"console.log('a\0b \ud800 🎉'); throw '\0\ud800'")) == "wrong"


def test_the_sweeper_recovers_a_lost_message_and_a_dead_workers_claim(site):
    student = site.visitor()
    student.verdict(student.submit_code(SOLUTION))

    stuck = site.python(
        "row = Submission.objects.values('student_id', 'version_id', 'variant_id', 'answer').first();"
        "lost = Submission.objects.create(**row);"
        "held = Submission.objects.create(**row, state='running', tries=1, claimed_at='2020-01-01 00:00Z');"
        "print(lost.get_absolute_url(), held.get_absolute_url())"
    )

    assert [student.verdict(each) for each in stuck.split()] == ["correct", "correct"]


def test_a_flood_of_slow_answers_does_not_delay_a_classmate(site):
    student = site.visitor()
    student.verdict(student.submit_code(SLOW))
    site.python(
        "from courses import tasks\n"
        "row = Submission.objects.values('version_id', 'variant_id').first()\n"
        "row['student'] = User.objects.create(username='flooder')\n"
        f"sources = [{SLOW!r} + '//' + str(n) for n in range(300)]\n"  # or one verdict would be reused for all
        "flood = [Submission(answer={'main': {'files': {'main.js': each}}}, **row) for each in sources]\n"
        "for each in Submission.objects.bulk_create(flood):\n"
        "    tasks.enqueue(each.pk)"
    )

    assert student.verdict(student.submit_code(SOLUTION)) == "correct"

    still_queued = "Submission.objects.filter(student__username='flooder', state='queued')"
    assert int(site.python(f"print({still_queued}.update(state='failed'))")) > 0


def test_an_answer_does_not_wait_for_playground_runs_that_were_queued_before_it(site):
    student = site.visitor()
    grader, playground = (site.service(f"--queues={queue}") for queue in ("celery", "playground"))
    busy = [playground, *wait_for(lambda: site.descendants(playground), "the playground's worker")]
    for pid in busy:  # as if it were in the middle of a run that takes for ever
        os.kill(pid, signal.SIGSTOP)
    try:
        backlog = site.python(
            "from courses import jobs\n"
            "from courses.playground import catalogue\n"
            "experiment = catalogue.examples()['race'].experiment.model_dump_json()\n"
            "for _ in range(20):\n"
            "    run = User.objects.get(username='student').playground_runs.create(experiment=experiment)\n"
            "    jobs.start(run)\n"
            "    print(f'{run.get_absolute_url()}result/')"
        ).split()

        assert student.verdict(student.submit_code(SOLUTION)) == "correct"
        assert [json.loads(student.get(run)) for run in backlog] == [{"state": "queued"}] * 20
    finally:
        for pid in busy:
            os.kill(pid, signal.SIGCONT)

    assert wait_for(lambda: all("Exited" in student.get(run) for run in backlog), "the runs")
    assert os.getpriority(os.PRIO_PROCESS, grader) < os.getpriority(os.PRIO_PROCESS, busy[-1])


def test_parallel_playground_runs_cannot_exceed_a_users_limit(site):
    accepted = site.python(
        "from concurrent.futures import ThreadPoolExecutor\n"
        "from courses.playground import catalogue, runs\n"
        "runs.RATES = [runs.Rate('run programs', 2)]\n"
        "arguments = User.objects.get(username='instructor'), catalogue.examples()['race'].experiment\n"
        "with ThreadPoolExecutor(8) as threads:\n"
        "    tries = [threads.submit(runs.create, *arguments) for _ in range(16)]\n"
        "print(sorted(type(each.exception() or each.result()).__name__ for each in tries))"
    )

    assert accepted == str(["PlaygroundRun"] * 2 + ["TooFastError"] * 14)


def test_a_killed_worker_is_replaced_and_nothing_is_lost(site):
    student = site.visitor()
    worker = site.service("--queues=celery")

    os.kill(worker, signal.SIGKILL)
    submission = student.submit_code(SOLUTION)

    assert student.verdict(submission) == "correct"
    assert wait_for(lambda: site.service("--queues=celery"), "a new worker") != worker
