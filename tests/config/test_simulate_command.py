import json
import re

import pytest
from typer.testing import CliRunner

from config.cli import app
from simulator import Trace

RACE = "setTimeout(() => console.log('timer'), 0); setImmediate(() => console.log('[bold]immediate'));"
POOL = """for (let i = 0; i < 3; i++) require('crypto').pbkdf2('', '', 1e5, 32, 'sha256', () => console.log(i));
const bytes = new ArrayBuffer(1e6);
new MessageChannel().port1.postMessage(bytes, [bytes]);"""


@pytest.fixture
def simulate(tmp_path):
    def run(source, *options):
        (tmp_path / "main.js").write_text(source)
        return CliRunner().invoke(app, ["simulate", str(tmp_path / "main.js"), *options], env={"COLUMNS": "110"})

    return run


def test_it_prints_and_exits_as_the_program_does(simulate):
    result = simulate(f"console.error(process.env.A); {RACE} process.exitCode = 3;", "-e", "A=b=c")
    assert (result.stdout, result.stderr, result.exit_code) == ("[bold]immediate\ntimer\n", "b=c\n", 3)


def test_jobs_and_messages_are_drawn_on_stderr(simulate):
    result = simulate(POOL, "-e", "UV_THREADPOOL_SIZE=2")
    lanes = [line.split()[:2] for line in result.stderr.splitlines() if line.startswith("pool")]
    assert result.stdout == "0\n1\n2\n"
    assert lanes == [["pool", "1"], ["pool", "2"], ["pool", "queue"]]
    assert result.stderr.count("crypto.pbkdf2") == 3
    assert "1.0 MB" in result.stderr
    assert simulate(POOL, "--no-timeline").stderr == ""


def test_all_lists_each_outcome_with_its_reason(simulate):
    text = simulate(RACE, "--all").stdout
    assert text.index("| [bold]immediate\n  | timer") < text.index("already due") < text.index("| timer\n  | [bold]")
    assert re.search(r"2 outcomes from \d schedules. The search is complete.", text)
    assert "not complete" in simulate("console.log(Math.random())", "--all").stdout


def test_json_has_the_trace_or_the_outcomes(simulate):
    run = json.loads(simulate(RACE, "--json").stdout)
    assert [line.text for line in Trace.from_json(json.dumps(run["trace"])).lines] == run["stdout"].split()
    found = json.loads(simulate(RACE, "--all", "--json").stdout)
    assert (found["complete"], [outcome["rare"] for outcome in found["outcomes"]]) == (True, [False, False])


def test_a_limit_is_reported_with_its_line(simulate):
    result = simulate("console.log('a');\nwhile (true);")
    assert (result.stdout, result.exit_code) == ("a\n", 124)
    assert "endless loop" in result.stderr
    assert "line 2" in result.stderr


@pytest.mark.parametrize(("options", "words"), [(["-e", "A"], "NAME=VALUE"), (["--cores", "0"], "cores")])
def test_bad_options_get_one_line(simulate, options, words):
    result = simulate("", *options)
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)
    assert words in result.stderr


def test_a_missing_file_gets_one_line(tmp_path):
    result = CliRunner().invoke(app, ["simulate", str(tmp_path / "none.js")])
    assert (result.exit_code, "No such file" in result.stderr) == (2, True)


def test_requests_get_a_lane_and_a_row_each(simulate):
    source = "require('http').createServer((request, response) => request.pipe(response)).listen(3000);"
    result = simulate(source, "-r", "/health", "--request", "50ms PUT /echo [bold]hello", "-r", ":4000/other")
    assert result.exit_code == 124
    assert [line.split()[0] for line in result.stderr.splitlines() if line.startswith("/")] == ["/health", "/echo"]
    assert re.search(r"PUT /echo .* 200 +\[bold]hello", result.stderr)
    assert "1 request could not be sent" in result.stderr
    assert "horizon" in result.stderr
    assert simulate(source, "-r", "health").exit_code == 2
