import json
import re

import pytest
from typer.testing import CliRunner

from config.cli import app

RACE = "setTimeout(() => console.log('timer')); setImmediate(() => console.log('immediate'));"


@pytest.fixture
def simulate(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "main.js").write_text(RACE)
    (tmp_path / "credentials.json").write_text('{"key": "hunter2"}')
    return lambda *arguments: CliRunner().invoke(app, ["simulate", "main.js", *arguments])


@pytest.mark.parametrize(("options", "runs"), [((), 1), (("--all",), 2)])
def test_the_file_holds_the_likely_run_or_every_outcome_and_no_unused_neighbour(simulate, tmp_path, options, runs):
    assert simulate("--html", "out.html", *options).exit_code == 0

    document = json.loads(re.search(r'application/json">(.*?)</script>', (tmp_path / "out.html").read_text())[1])
    assert len(document["runs"]) == runs
    assert document["files"] == [{"name": "main.js", "text": RACE}]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("--html", "main.js"), "ends in .html"),
        (("--html", "missing/out.html"), "Cannot write missing/out.html"),
        (("--html", "out.html", "--json"), "Choose one"),
    ],
)
def test_a_bad_destination_gets_one_line_and_overwrites_nothing(simulate, tmp_path, arguments, reason):
    done = simulate(*arguments)

    [line] = done.stderr.splitlines()
    assert (done.exit_code, reason in line) == (2, True)
    assert (tmp_path / "main.js").read_text() == RACE
