import os
import signal
import socket
import subprocess
import sys

import pytest

from tests.live_site import CODE_FOLDER, PROJECT, SOLUTION, Site, processes
from tests.servers import free_port, wait_for


def test_ctrl_c_stops_every_process_and_a_second_start_keeps_everything(tmp_path):
    site = Site(tmp_path)
    with site.running():
        student = site.visitor()
        submission = student.submit_code(SOLUTION)
        assert student.verdict(submission) == "correct"
        started = site.descendants()
    key = (tmp_path / "data/secret-key").read_text()

    assert site.url.startswith("http://127.0.0.1:")
    assert site.passwords.keys() == {"student", "instructor"}
    assert site.process.returncode == 0
    assert "Traceback" not in site.output
    assert len(started) >= 5
    wait_for(lambda: not started.keys() & processes().keys(), "every process to end", seconds=10)

    with site.running():
        assert site.visitor().verdict(submission) == "correct"
    assert site.passwords["student"] not in site.output
    assert (tmp_path / "data/secret-key").read_text() == key
    assert (tmp_path / "data").stat().st_mode & 0o777 == 0o700


@pytest.mark.thorough
def test_a_killed_web_server_comes_back_on_the_same_port(tmp_path):
    with Site(tmp_path).running() as site:
        student = site.visitor()

        os.kill(site.service("gunicorn"), signal.SIGKILL)
        wait_for(lambda: "Starting it again" in site.output, "the restart")

        assert "solved" in student.get("/")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells a process that its parent died")
@pytest.mark.thorough
def test_killing_the_command_outright_leaves_no_process(tmp_path):
    with Site(tmp_path).running() as site:
        student = site.visitor()
        student.verdict(student.submit_code(SOLUTION))
        started = site.descendants()

        site.process.kill()

        assert wait_for(lambda: not started.keys() & processes().keys(), "every process to end")


def reason_for_refusing(site, *arguments):
    done = site.run("serve", "--port", 0, *arguments)
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    return line


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]

        assert f"Port {port} is in use" in reason_for_refusing(Site(tmp_path), "--port", port)


def test_listening_beyond_loopback_needs_a_public_address(tmp_path):
    assert "set LOOPLAB_URL" in reason_for_refusing(Site(tmp_path), "--host", "0.0.0.0")


@pytest.mark.parametrize(
    ("name", "value", "reason"),
    [
        ("LOOPLAB_WORKERS", "many", "LOOPLAB_WORKERS must be a whole number"),
        ("LOOPLAB_LOG", "xml", "LOOPLAB_LOG must be text or json"),
        ("LOOPLAB_PROXIES", "10.0.0.1, nginx", "LOOPLAB_PROXIES must list addresses"),
        ("LOOPLAB_DATA", __file__, "LOOPLAB_DATA: cannot use"),
        ("LOOPLAB_URL", "localhost", "LOOPLAB_URL must start with https://"),
        ("LOOPLAB_DATABASE_URL", "mysql://me:hunter2@127.0.0.1/x", "must start with postgres://"),
        ("LOOPLAB_DATABASE_URL", "postgres://me:hunter2@127.0.0.1:port/x", "not a well-formed URL"),
        ("LOOPLAB_DATABASE_URL", "postgres://me:hunter2@127.0.0.1:{closed}/x", "Cannot use the database"),
        ("LOOPLAB_REDIS_URL", "redis://:hunter2@127.0.0.1:{closed}", "cannot use Redis"),
    ],
)
def test_a_bad_setting_gets_one_line_that_keeps_passwords_out(tmp_path, name, value, reason):
    line = reason_for_refusing(Site(tmp_path, **{name: value.format(closed=free_port())}))

    assert reason in line
    assert "hunter2" not in line


def test_a_command_before_the_first_start_says_what_to_do(tmp_path):
    done = Site(tmp_path).run("manage", "reset_password", "student")

    assert done.returncode == 1
    assert "looplab manage prepare" in done.stderr


def test_the_migrations_match_the_models(tmp_path):
    assert Site(tmp_path).run("manage", "makemigrations", "--check", "--dry-run").returncode == 0


@pytest.mark.parametrize("command", ["simulate", "grade"])
def test_commands_that_need_no_site_load_neither_django_nor_celery(command, tmp_path):
    program = tmp_path / "main.js"
    program.write_text(SOLUTION)
    arguments = {"simulate": [program], "grade": [CODE_FOLDER, program]}[command]

    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "config", command, *arguments],
        cwd=PROJECT,
        capture_output=True,
        text=True,
        check=True,
    )

    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not {"django", "celery"} & imported
