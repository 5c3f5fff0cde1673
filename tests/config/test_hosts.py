"""Services on hosts that share a database, a queue and a key, and no disk."""

import json
import sys
from urllib.error import HTTPError

import pytest

from tests.config.hosts import SERVICES, id_of
from tests.live_site import CODE, LOOPLAB, SOLUTION, Site
from tests.servers import free_port, is_listening, wait_for

GUNICORN = (sys.executable, "-m", "gunicorn", "config.wsgi", "--no-control-socket")
CELERY = (sys.executable, "-m", "celery", "-A", "config.celery", "worker")


def test_any_web_host_and_any_worker_can_take_over(hosts):
    student, port = hosts.student(), free_port()
    hosts["web2"].start(*GUNICORN, f"--bind=127.0.0.1:{port}")
    hosts["worker2"].start(*CELERY, "--concurrency=1")
    try:
        wait_for(lambda: is_listening(port), "the second web host")
        with hosts.frozen("web"), hosts.frozen("worker"):
            submission = student.submit_code("console.log('by hand')", f"http://127.0.0.1:{port}{CODE}")
            wait_for(lambda: "is graded" in hosts["worker2"].output, "the second worker")
    finally:
        hosts.kill("web2")
        hosts.kill("worker2")

    assert student.verdict(submission) == "wrong"
    assert wait_for(lambda: "Replaying" not in student.get(f"{submission}replays/main/"), "the playground's worker")
    assert "could not replay" not in student.get(f"{submission}replays/main/")
    assert [list(hosts.folder.glob(f"{name}/data/*")) for name in SERVICES] == [[]] * len(SERVICES)


@pytest.mark.parametrize(
    "command", [(*GUNICORN, "--bind=127.0.0.1:0"), CELERY, (*LOOPLAB, "serve", "--only=worker")], ids=lambda c: c[2]
)
def test_a_service_apart_does_not_start_with_a_secret_key_of_its_own(hosts, tmp_path, command):
    host = Site(tmp_path, **hosts.variables | {"LOOPLAB_SECRET_KEY": ""})

    host.start(*command)
    try:
        assert host.process.wait(90) != 0
    finally:
        host.process.kill()

    assert "the same LOOPLAB_SECRET_KEY" in host.output


def test_probes_need_no_session_and_take_any_host_header(hosts):
    assert hosts.probe("/healthz", Host="10.1.2.3:8000") == (200, "ok\n")
    assert hosts.probe("/readyz", Host="not a name") == (200, "ready\n")
    assert hosts.probe("/account/sign-in/", Host="10.1.2.3:8000")[0] == 400


def test_metrics_show_the_backlog_and_then_the_latency(hosts):
    student, before = hosts.student(), hosts.metrics()

    with hosts.frozen("worker"):
        submissions = [student.submit_code(SOLUTION) for _ in range(3)]
        during = hosts.metrics()
    assert [student.verdict(each) for each in submissions] == ["correct"] * 3
    after = hosts.metrics()

    queued = 'looplab_submissions{state="queued"}'
    assert (before[queued], during[queued], after[queued]) == (0, 3, 0)
    assert during['looplab_queue_messages{queue="grading"}'] >= 2
    assert after['looplab_verdict_latency_seconds{quantile="1"}'] >= during["looplab_oldest_pending_seconds"] > 0


def test_the_logs_follow_a_submission_and_hold_no_link(hosts):
    student = hosts.student()
    submission = student.submit_code(SOLUTION)
    student.verdict(submission)
    links = ["/start/1/SECRET/", "/invitation/1/SECRET/", "/join/SECRET/", "/account/sign-in/?next=/join/SECRET/"]
    hosts.database.sql("ALTER TABLE courses_user RENAME TO broken")
    try:
        for link in links:
            with pytest.raises(HTTPError, match="500"):
                student.get(link)
    finally:
        hosts.database.sql("ALTER TABLE broken RENAME TO courses_user")

    def entries(name):
        return [each for each in hosts.log(name) if each.get("submission") == id_of(submission)]

    assert entries("web")[0]["message"].endswith("is saved.")
    assert wait_for(lambda: entries("worker"), "the worker's line")[-1]["verdict"] == "correct"
    web = [json.loads(line) for line in hosts["web"].output.splitlines()]
    assert any(each.get("route") == "/join/<slug:key>/" and each["status"] == 500 for each in web)
    assert any("/invitation/1/[hidden]" in each["message"] and "ProgrammingError" in each["traceback"] for each in web)
    assert "SECRET" not in hosts["web"].output
