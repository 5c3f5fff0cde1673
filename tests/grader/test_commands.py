import json
import subprocess
import sys

import pytest
import typer
from typer.testing import CliRunner

import grader
from config.commands.grade import grade
from config.commands.verify import verify
from tests.grader.builders import RACE, coding, prediction, write

SOLUTION = "setImmediate(() => console.log('a'));"


def looplab(*arguments):
    app = typer.Typer()
    app.command()(grade)
    app.command()(verify)
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    write(tmp_path / "course/race", prediction(RACE).files)
    write(tmp_path / "course/unit/fix", coding(SOLUTION).files)
    write(tmp_path / "broken", {"exercise.yaml": "kind: code\ntitel: A\n"})
    write(tmp_path, {"right.txt": "timeout\nimmediate\n", "wrong.txt": "timeout\nbanana\n", "mine.js": SOLUTION})
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    ("exercise", "answer", "score"),
    [
        ("course/race", "right.txt", 1),
        ("course/race", "wrong.txt", 0),
        ("course/unit/fix", "mine.js", 1),
        ("course/unit/fix", "course/unit/fix/solution", 1),
        ("course/unit/fix", "course/unit/fix/main.js", 0),
    ],
)
def test_grade_exits_0_with_a_score_right_or_wrong(exercise, answer, score):
    result = looplab("grade", exercise, answer, "--json")
    verdict = json.loads(result.stdout)
    assert (result.exit_code, verdict["score"]) == (0, score)
    assert verdict["feedback"][0]["message"]


def test_grade_points_at_the_wrong_line():
    output = looplab("grade", "course/race", "wrong.txt").stdout
    assert output.startswith("A test: wrong, score 0%")
    assert ">  2  banana" in output


def test_one_file_replaces_the_only_editable_file_when_the_entry_is_not(course):
    fields = "entry: driver.js\nfiles: {driver.js: hidden}"
    write(course / "driven", coding(SOLUTION, fields, {"driver.js": "require('./main.js');"}).files)
    assert json.loads(looplab("grade", "driven", "mine.js", "--json").stdout)["score"] == 1


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("grade nowhere right.txt", "not a folder with an exercise.yaml"),
        ("grade broken right.txt", "lists 2 more"),
        ("grade course/race nowhere.txt", "not a file or a folder"),
        ("grade course/race course/race", "one file"),
        ("grade course/unit/fix right.txt", "a .js file or a folder"),
        ("verify nowhere", "no exercise.yaml"),
        ("verify course --node nowhere/node", "Cannot run nowhere/node"),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(arguments, reason):
    result = looplab(*arguments.split())
    (line,) = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (2, "")
    assert reason in line


@pytest.mark.parametrize(("arguments", "summary"), [(["course"], "2 of 2"), (["course/race"], "1 of 1")])
def test_verify_takes_a_tree_or_one_exercise(arguments, summary):
    result = looplab("verify", *arguments)
    assert result.exit_code == 0
    assert f"{summary} verified" in result.stdout


def test_verify_takes_the_built_in_course_by_default(monkeypatch):
    monkeypatch.setattr(grader, "verify", lambda exercise, node, samples: grader.Report(notes=(f"{samples} tried",)))
    assert "queues/01-now-or-later\n      note: 3 tried" in looplab("verify", "--samples", 3, "--jobs", 1).stdout


PARTS = """\
title: Two parts
topic: testing
parameters: {n: {from: 1, to: 1000}}
parts:
  - {id: count, kind: quiz, questions: [{ask: "Which?", number: {value: <<n>>, why: It is.}}]}
  - {id: fix, kind: code, weight: 3}
"""


@pytest.fixture
def parts(course):
    write(course / "parts", {"exercise.yaml": PARTS, "main.js": "// <<n>>", "solution/fix/main.js": SOLUTION})
    sheet = json.loads(looplab("grade", "parts", "--seed", 5, "--json").stdout)
    return sheet["files"]["main.js"].removeprefix("// ")


def test_an_answer_to_parts_is_one_yaml_file_or_a_folder(course, parts):
    in_one = f"count:\n  1: {parts}\nfix:\n  files:\n    main.js: |\n      {SOLUTION}\n"
    write(course, {"all.yaml": in_one, "each/count.yaml": f"1: {parts}", "each/fix/main.js": SOLUTION})
    for answer in ("all.yaml", "each"):
        scores = [json.loads(looplab("grade", "parts", answer, "--seed", n, "--json").stdout)["score"] for n in (5, 6)]
        assert scores == [1, 0.75]
    assert "fix: correct, score 100%" in looplab("grade", "parts", "all.yaml").stdout


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"a.yaml": "cuont: {1: 2}"}, "no part named 'cuont'"),
        ({"a/cuont.yaml": "1: 2", "a/fix.js": SOLUTION}, "no part named 'cuont'"),
        ({"a.yaml": "count: {2: 2}"}, "count: This question does not ask for '2'"),
        ({"a.yaml": "count: {1: many}"}, "give a number"),
        ({"a.yaml": "count: {1: [[2]]}"}, "expected text or a list"),
        ({"a.yaml": "count:\n\t1: 2"}, "a.yaml:2: Not valid YAML"),
        ({"a.yaml": "count: {1: 2, 1: 3}"}, "given twice"),
    ],
)
def test_an_unreadable_yaml_answer_is_refused(course, parts, files, reason):
    result = looplab("grade", "parts", write(course, files) / next(iter(files)).split("/")[0])
    assert result.exit_code == 2
    assert reason in result.stderr


def test_without_an_answer_grade_shows_the_questions_and_no_key(parts):
    sheet = looplab("grade", "parts").stdout
    assert "Which?" in sheet
    assert "It is." not in sheet


def test_verify_lists_every_problem_and_goes_on_to_the_next_exercise():
    result = looplab("verify", ".", "--json")
    broken, *others = json.loads(result.stdout)["exercises"]
    assert result.exit_code == 1
    assert {(problem["field"], problem["line"]) for problem in broken["problems"]} == {
        ("title", 1),
        ("topic", 1),
        ("titel", 2),
    }
    assert [(each["path"], each["ok"]) for each in others] == [("course/race", True), ("course/unit/fix", True)]


def test_verify_runs_on_real_node(node24):
    result = looplab("verify", "course", "--node", node24)
    assert (result.exit_code, result.stderr) == (0, "")
    assert "also against real Node" in result.stdout


def test_the_commands_load_neither_django_nor_celery(pytestconfig):
    script = "import sys, config.commands.grade, config.commands.verify; print({'django', 'celery'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=pytestconfig.rootpath, text=True) == "set()\n"
