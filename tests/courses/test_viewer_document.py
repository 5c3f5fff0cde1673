import json

import pytest

import grader
import simulator
from courses.viewer.document import likely_outcome, viewer_document, without_idle_files
from simulator import Program, Trace

RACE = Program(
    {"main.js": "setTimeout(() => console.log('t' + 'imer')); setImmediate(() => console.log('i' + 'mmediate'));"}
)
SECRET = """exports.connect = function secretHandshake(done) { // the password is swordfish
  setTimeout(() => { console.log('database is ready'); done(); });
};
exports.fail = () => { throw new Error('the password is swordfish'); };
"""


def events(document):
    return document["runs"][0]["trace"]["events"]


def withheld(source, **options):
    manifest = "kind: predict-output\ntitle: T\ntopic: t\nfiles: {secret.js: hidden}"
    exercise = grader.Exercise.from_files({"exercise.yaml": manifest, "main.js": source, "secret.js": SECRET})
    material = exercise.layout({}, {}).parts[0].material
    return viewer_document(material.program, simulator.explore(material.program).outcomes, material=material, **options)


def test_each_outcome_is_a_run_with_its_whole_trace():
    outcomes = simulator.explore(RACE).outcomes

    runs = viewer_document(RACE, outcomes)["runs"]

    assert [Trace.from_json(json.dumps(run["trace"])) for run in runs] == [each.run.trace for each in outcomes]
    assert [run["explanation"] for run in runs] == [[], list(outcomes[1].explanation)]


def test_a_cut_document_holds_nothing_past_its_step():
    outcomes = simulator.explore(RACE).outcomes[::-1]
    step = outcomes[0].run.trace.lines[0].event

    document = viewer_document(RACE, outcomes, step=step, cut=True)

    [run] = document["runs"]
    assert len(events(document)) == step + 1
    assert [event["text"] for event in events(document) if "text" in event] == ["timer\n"]
    assert (run["explanation"], run["omitted"]) == ([], 0)


def test_a_cut_document_does_not_say_how_the_run_ends():
    program = Program({"main.js": "setTimeout(() => null.x);"})

    assert "TypeError" in viewer_document(program, likely_outcome(program))["runs"][0]["ending"]
    assert "TypeError" not in json.dumps(viewer_document(program, likely_outcome(program), step=2, cut=True))


@pytest.mark.parametrize("options", [{"cut": True}, {"step": -1}, {"step": 1000, "cut": True}])
def test_a_step_outside_the_run_is_refused_rather_than_sending_all_of_it(options):
    with pytest.raises(ValueError, match="step"):
        viewer_document(RACE, likely_outcome(RACE), **options)


@pytest.mark.parametrize(
    "use",
    [
        "secret.connect(() => console.log(new Error().stack)); setImmediate(() => console.log(1));",
        "secret.fail();",
        "console.log(String(secret.connect), String(secret.fail));",
        "require('fs').stat(require.resolve('./secret'), () => {});",
        "new (require('worker_threads').Worker)(require.resolve('./secret'));",
    ],
)
def test_a_hidden_file_leaves_no_text_name_or_frame(use):
    document = withheld(f"const secret = require('./secret');\n{use}")

    assert [file["name"] for file in document["files"]] == ["main.js"]
    assert [word for word in ("secret.js", "secretHandshake", "swordfish") if word in json.dumps(document)] == []
    assert {frame["file"] for event in events(document) for frame in event["stack"]} == {"main.js"}


def test_output_that_is_public_is_shown_although_a_hidden_file_prints_it():
    source = "require('./secret').connect(() => {});"

    assert "database is ready" not in json.dumps(withheld(source))
    assert "database is ready" in json.dumps(withheld(source, public=["database is ready"]))


def test_a_run_too_long_for_its_room_says_how_much_is_left_out_and_why_it_ended():
    program = Program({"main.js": "for (let i = 0; i < 1000; i++) process.nextTick(() => {}); setImmediate(() => a);"})
    outcomes = likely_outcome(program)

    document = viewer_document(program, outcomes, room=100_000)

    assert 0 < len(events(document)) < 2000
    assert len(events(document)) + document["runs"][0]["omitted"] == len(outcomes[0].run.trace)
    assert "ReferenceError" in document["runs"][0]["ending"]


def test_files_that_no_step_points_into_can_be_left_out():
    program = Program({"main.js": "require('./a.js');", "a.js": "console.log(1);", "keys.json": "{}"})

    assert without_idle_files(program, likely_outcome(program)).files.keys() == {"main.js", "a.js"}
