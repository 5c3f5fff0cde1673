from pathlib import Path

import pytest

import grader
from grader import Exercise, ExerciseError, ShownFile
from grader.schema import exercise_schema
from tests.grader.builders import coding, instance_of, manifest, prediction, write


def view_of(exercise):
    return instance_of(exercise).parts[0].program


def problems(text, files=None):
    with pytest.raises(ExerciseError) as raised:
        Exercise.from_files({"exercise.yaml": text, "main.js": "", **(files or {})})
    return raised.value.problems


def test_a_folder_and_its_files_make_the_same_exercise(tmp_path):
    own = {"exercise.yaml": manifest("code"), "prompt.md": "Fix it.", "main.js": "1", "solution/main.js": "2"}
    exercise = Exercise.from_folder(write(tmp_path, own | {"drafts/old.js": "3", ".DS_Store": "\0"}))
    assert exercise.files == own
    assert {exercise} == {Exercise.from_files(own)}
    assert (exercise.kind, exercise.title, exercise.topic, instance_of(exercise).prompt) == (
        "code",
        "A test",
        "testing",
        "Fix it.",
    )


def test_students_see_no_hidden_file_solution_or_notes():
    files = {"a.js": "shown", "driver.js": "secret", "notes.md": "secret", "wrong/one/main.js": "secret"}
    fields = "entry: driver.js\nenv: {SIZE: 2}\nfiles: {a.js: read-only, driver.js: hidden}"
    view = view_of(coding("secret", fields, files))
    assert view.files == (ShownFile("main.js", "// to do\n", True), ShownFile("a.js", "shown", False))
    assert (view.entry, view.env) == ("driver.js", {"SIZE": "2"})


def test_nothing_is_editable_in_a_prediction():
    assert view_of(prediction("1")).files == (ShownFile("main.js", "1", False),)


def test_an_es_module_is_found_as_the_entry():
    exercise = Exercise.from_files({"exercise.yaml": manifest("predict-output"), "main.mjs": ""})
    assert view_of(exercise).entry == "main.mjs"


def test_values_mean_what_they_say():
    text = "kind: predict-output\ntitle: No\ntopic: 101\nfiles:\nenv: {VERSION: 1.10, MODE: off, EMPTY: ''}"
    exercise = Exercise.from_files({"exercise.yaml": text, "main.js": ""})
    assert (exercise.title, exercise.topic) == ("No", "101")
    assert view_of(exercise).env == {"VERSION": "1.10", "MODE": "off", "EMPTY": ""}


def test_every_bad_field_is_listed_with_its_line():
    found = problems("kind: code\ntitel: A\ntopic: two words\nchecks:\n  - same: output\n  - same: colour\n")
    assert {(problem.file, problem.field, problem.line) for problem in found} == {
        ("exercise.yaml", "title", 1),
        ("exercise.yaml", "titel", 2),
        ("exercise.yaml", "topic", 3),
        ("exercise.yaml", "checks[1].same", 6),
    }
    assert "exercise.yaml:2: titel: Unknown field. Did you mean `title`?" in map(str, found)


def test_an_unknown_kind_does_not_hide_other_problems():
    found = problems("kind: essay\ntopic: a\nchecks: []")
    assert [problem.field for problem in found] == ["title", "kind"]
    assert "predict-output, " in found[1].message


@pytest.mark.parametrize(
    ("text", "files", "expected"),
    [
        ("", {}, "Expected fields"),
        ("- kind", {}, "Expected fields"),
        ("kind: code\ntitle: a: b", {}, "exercise.yaml:2: Not valid YAML"),
        ("kind: code\ntitle: \x07", {}, "exercise.yaml:2: Remove the control character"),
        ("kind: code\n---\nkind: code", {}, "Not valid YAML"),
        ("[a]: b", {}, "must be plain text"),
        ("a: &a [x, x]\nb: [*a, *a]", {}, "exercise.yaml:2: YAML aliases"),
        ("a: " + "[" * 20_000, {}, "nested at most"),
        ("#" * 40_000, {}, "at most 32 KB"),
        (manifest("predict-output", "title: Again"), {}, "exercise.yaml:4: title: This field is given twice"),
        (manifest("predict-output", "checks: []"), {}, "checks: This field does not belong"),
        (manifest("predict-output", "entry: app.js"), {}, "exercise.yaml:4: entry: The program has no file"),
        (manifest("predict-output", "files:\n  gone.js: hidden"), {}, "exercise.yaml:5: files.gone.js"),
        (manifest("predict-output"), {"../up.js": ""}, "not a file name inside the folder"),
        (manifest("predict-output"), {"big.txt": "x" * 2_000_000}, "at most 1024 KB"),
        (manifest("predict-output"), {f"{n}.js": "" for n in range(200)}, "at most 150 files"),
        (manifest("code"), {}, "solution/: A code exercise needs this folder"),
        (manifest("code", "checks: {same: output}"), {}, "Expected a list"),
        (manifest("code", "files: {main.js: hidden}"), {"solution/b.js": ""}, "at least one file editable"),
        (manifest("code", "files: {a.js: hidden}"), {"a.js": "", "solution/a.js": ""}, "solution/a.js: A solution"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_bad_exercise_is_refused_with_the_cause(text, files, expected):
    assert expected in "\n".join(map(str, problems(text, files)))


def test_files_saved_on_windows_are_read(tmp_path):
    write(tmp_path, {"exercise.yaml": "\ufeff" + manifest("predict-output").replace("\n", "\r\n"), "main.js": ""})
    assert Exercise.from_folder(tmp_path).topic == "testing"


def test_a_file_in_another_encoding_is_named(tmp_path):
    write(tmp_path, {"exercise.yaml": manifest("predict-output")})
    (tmp_path / "main.js").write_text("'é'", encoding="cp1252")
    with pytest.raises(ExerciseError, match=r"main\.js: This is not UTF-8"):
        Exercise.from_folder(tmp_path)


def test_the_published_schema_is_current():
    assert (Path(grader.__file__).parent / "exercise.schema.json").read_text() == exercise_schema() + "\n"
