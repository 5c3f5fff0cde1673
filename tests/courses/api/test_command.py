"""`looplab login`, `fetch` and `submit`, against a real `looplab serve`."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.courses import samples
from tests.courses.api.commanding import looplab
from tests.live_site import PROJECT

pytestmark = pytest.mark.usefixtures("home")


@pytest.fixture
def fetch(live_course, home):
    assert looplab("login", live_course.url, input=f"{live_course.student}\n").exit_code == 0

    def fetch(slug, *folder, where="exercises"):
        done = looplab("fetch", f"{live_course.url}/courses/{live_course.slug}/{where}/{slug}/#review", *folder)
        assert done.exit_code == 0, done.output
        return Path(*folder or [slug])

    return fetch


def test_a_student_fetches_edits_and_submits_without_the_rest_of_looplab(live_course, fetch, home):
    folder = fetch("defer")
    (folder / "main.js").write_text('require("./added.js");')
    (folder / "added.js").write_text(samples.CODE["solution/main.js"].replace(samples.SECRET, ""))
    env = os.environ | {"PYTHONPATH": str(PROJECT), "LOOPLAB_DATA": str(home / "data")}

    command = [sys.executable, "-X", "importtime", "-m", "config", "submit"]
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, timeout=150)

    assert (done.returncode, done.stdout.splitlines()[0]) == (0, "Defer it: correct, score 100%")
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert imported & {"typer", "django", "celery", "simulator", "wasmtime"} == {"typer"}
    assert not (home / "data").exists()
    files = {path.name: path.read_text() for path in folder.iterdir()}
    assert files.keys() == {"main.js", "added.js", "shown.js", "README.md", ".looplab.json"}
    assert live_course.student not in str(files)
    assert samples.SECRET not in str(files)


def test_a_verdict_reads_as_looplab_grades_and_the_same_answer_is_sent_once(fetch, tmp_path):
    folder = fetch("order")
    samples.write_folder(tmp_path / "authored", samples.PREDICTION)
    (folder / "answer.txt").write_bytes(b"\xef\xbb\xbftick\r\nsync\r\n")

    wrong, again = looplab("submit", folder), looplab("submit", folder, "--json")
    locally = looplab("grade", tmp_path / "authored", folder / "answer.txt").stdout
    (folder / "answer.txt").write_text("sync\ntick\n")
    right = looplab("submit", folder, "--json")

    first = json.loads(again.stdout)
    assert wrong.stdout.startswith(locally)
    assert wrong.stdout.endswith(f"/submissions/{first['id']}/\n")
    assert (wrong.exit_code, again.exit_code, right.exit_code) == (1, 1, 0)
    assert json.loads(right.stdout)["id"] > first["id"]


def test_blanks_and_parts_are_answered_in_the_files_that_were_handed_out(fetch):
    quiz, parts = fetch("quiz"), fetch("parts")
    form = (quiz / "answer.yaml").read_text()
    for blank, value in {"1": "process.nextTick", "2": "[Files, Hashes]", "4": "4"}.items():
        form = form.replace(f"\n{blank}:", f"\n{blank}: {value}")
    (quiz / "answer.yaml").write_text(form)
    (parts / "configure/answer.yaml").write_text("env.MODE: fast")
    (parts / "why/answer.txt").write_text("Because.")

    quizzed, parted = looplab("submit", quiz), looplab("submit", parts / "why", "--json")

    assert "Which use the pool?" in form
    assert quizzed.stdout.startswith("A quiz: wrong, score 75%")
    statuses = [part["status"] for part in json.loads(parted.stdout)["verdict"]["parts"]]
    assert (parted.exit_code, statuses) == (3, ["wrong", "correct", "needs-marking"])


def test_refusals_take_one_line(fetch):
    folder = fetch("limited", where="assignments/limited")

    empty = looplab("submit", folder)
    (folder / "answer.txt").write_bytes(b"\xff")
    binary = looplab("submit", folder)
    (folder / "answer.txt").write_text("first")
    unawaited = looplab("submit", folder, "--wait=0")
    (folder / "answer.txt").write_text("second")
    closed = looplab("submit", folder, "--json")

    assert (empty.exit_code, empty.stderr) == (2, "Type the lines that the program prints, one on each line.\n")
    assert (binary.exit_code, binary.stderr) == (2, "answer.txt: This is not UTF-8 text. Save it as UTF-8.\n")
    assert (unawaited.exit_code, "still being graded" in unawaited.stdout) == (3, True)
    assert (closed.exit_code, closed.stderr) == (2, "You have used all your attempts.\n")
    assert json.loads(closed.stdout)["error"] == "closed"


def test_a_held_back_score_is_not_in_the_exit_code(fetch):
    folder = fetch("held")
    (folder / "answer.txt").write_text("sync\ntick")

    done = looplab("submit", folder)

    assert (done.exit_code, "not shown yet" in done.stdout) == (3, True)


def test_fetching_again_keeps_the_students_work_and_mends_the_rest(live_course, fetch, monkeypatch):
    monkeypatch.chdir(fetch("defer", "mine"))
    Path("main.js").write_text("my work")
    Path("shown.js").unlink()

    done = looplab("fetch")

    assert (Path("main.js").read_text(), Path("shown.js").exists()) == ("my work", True)
    assert "Kept as you changed them: main.js." in done.stdout
    other = looplab("fetch", f"{live_course.url}/courses/{live_course.slug}/exercises/order/", ".")
    assert (other.exit_code, "holds another exercise" in other.stderr) == (2, True)


def test_a_wrong_token_is_not_saved(live_course, home):
    done = looplab("login", live_course.url, input="looplab_wrong\n")

    assert (done.exit_code, "wrong or revoked" in done.stderr, list(home.iterdir())) == (2, True, [])
