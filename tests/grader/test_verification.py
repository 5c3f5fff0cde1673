from pathlib import Path

import pytest

from grader import verify
from tests.grader.builders import RACE, coding, prediction

SOLUTION = "setImmediate(() => console.log('a'));"


def silent(reason):
    return coding(SOLUTION, f"wrong: {{silent: {{why: It prints nothing., {reason}}}}}", {"wrong/silent/main.js": ";"})


@pytest.mark.parametrize(
    ("exercise", "expected"),
    [
        (coding(SOLUTION, files={"main.js": SOLUTION}), "main.js: The starter code must fail"),
        (coding(SOLUTION, files={"wrong/a/main.js": SOLUTION}), "wrong/a: This answer should be wrong"),
        (coding(SOLUTION, files={"alternatives/a.js": ""}), "alternatives/a.js: This answer should be correct"),
        (coding(SOLUTION, files={"wrong/a/mian.js": ""}), "wrong/a: The answer holds none"),
        (silent("told: never said"), "wrong/silent: It fails for another reason than “never said”"),
        (silent("told: ' a', misconception: one-queue"), "wrong/silent: Its verdict should name one-queue"),
        (coding(SOLUTION, "wrong: {gone: {why: x, told: y}}"), "exercise.yaml: `wrong` gives a reason for wrong/gone"),
        (coding("oops("), "solution/: It crashes"),
        (coding("require('node:dgram').createSocket('udp4');"), "solution/: The simulator cannot finish it"),
        (prediction("oops("), "main.js: It prints nothing to predict. It ends with SyntaxError"),
        (prediction(SOLUTION, files={"wrong/guess.txt": "a"}), "wrong/guess.txt: This answer should be wrong"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unsound_exercise_is_reported(exercise, expected):
    (problem,) = verify(exercise).problems
    assert str(problem).startswith(expected)


def test_a_search_that_cannot_finish_is_a_problem(one_schedule):
    one_schedule("program_search", "output_search")
    (problem,) = verify(prediction(RACE)).problems
    assert "more ways than" in problem.message


def test_checks_that_printing_by_hand_passes_are_noted():
    report = verify(coding(SOLUTION, "checks: [same: output]"))
    assert report.ok
    assert report.notes == ("Printing the expected lines by hand passes these checks.",)


def test_output_that_the_simulator_cannot_produce_is_a_problem(node24):
    (problem,) = verify(prediction("console.log(process.cwd());"), Path(node24)).problems
    assert "the simulator holds impossible" in problem.message


def test_an_endless_starter_is_not_run_on_node(node24):
    report = verify(coding(SOLUTION, files={"main.js": "while (true);"}), Path(node24))
    assert report.ok
    assert "main.js was not compared with Node" in report.notes[0]
