import pytest
from hypothesis import given
from hypothesis import strategies as st

import grader
from courses.authoring import catalogue, drafting, manifest
from courses.authoring.kind_forms import KIND_FORMS
from grader.kinds import KINDS
from tests.authoring_samples import OF_EACH_KIND, folder
from tests.courses.authoring.forms import ROOT, form_on, save

NEW = f"{ROOT}exercises/new/"


@pytest.fixture
def draft(school):
    """Makes an exercise, and returns a function that gives its draft's files."""

    def make(files):
        exercise = drafting.create(school.course, "new", "unit", files, school.instructor)
        return lambda: drafting.draft_of(exercise).files

    return make


def test_every_kind_has_a_form_of_fields_that_it_has():
    assert KIND_FORMS.keys() == KINDS.keys()
    for kind, form in KIND_FORMS.items():
        assert {control.key for control in form.controls} <= KINDS[kind].model_fields.keys()


@pytest.mark.thorough
def test_saving_an_untouched_form_changes_no_byte(school, teacher):
    odd = folder('kind: code\ndifficulty: 3\nhints: ["two\\nlines"]\nchecks: [{before: [a, b]}, {same: no}]', "\n\nx")
    for files in [odd, *OF_EACH_KIND.values(), *(card.files for card in catalogue.library().values())]:
        exercise = drafting.create(school.course, "new", "unit", files, school.instructor)

        save(teacher, f"{ROOT}exercises/{exercise.slug}/")

        assert drafting.draft_of(exercise).files == files


def test_a_change_keeps_the_comments_and_the_fields_that_the_form_does_not_show(teacher, draft):
    text = "# Mine\nkind: predict-output  # why\nhints:\n  - Old\n\n# About cores\ncores: 2\ntitle: T\ntopic: t\n"
    files = draft({"exercise.yaml": text})

    save(teacher, NEW, hints="One: two\r\nThree", name_queues="true", env="A=1=2")

    hints = "hints:\n  - 'One: two'\n  - Three\n"
    assert files()["exercise.yaml"] == text.replace("hints:\n  - Old\n", hints) + "name_queues: true\nenv:\n  A: 1=2\n"


def test_rows_that_are_moved_keep_their_unseen_fields(teacher, draft):
    files = draft(OF_EACH_KIND["quiz"])
    first, *_, last = manifest.read_fields(files()["exercise.yaml"])["questions"]

    save(teacher, NEW, questions=["questions.3", "questions.0"])

    assert first["weight"] == "2"
    assert manifest.read_fields(files()["exercise.yaml"])["questions"] == [last, first]


def test_another_kind_replaces_the_old_kinds_fields_and_code_starts_with_a_solution(teacher, draft):
    files = draft(OF_EACH_KIND["pairs"])

    save(teacher, NEW, kind="code")

    assert grader.Exercise.from_files(files()).kind == "code"
    assert form_on(teacher, NEW)["file:solution/main.js"] == form_on(teacher, NEW)["file:main.js"]


@pytest.mark.parametrize("text", ["title: [a", "title: [a]", "kind: quiz\nquestions: [a]", "a: 1\na: 2", ""])
def test_a_manifest_that_the_form_would_damage_opens_as_files(text, teacher, draft):
    draft({"exercise.yaml": text})

    assert teacher.get(NEW).url == f"{NEW}files/"


@pytest.mark.parametrize(
    "layout", ["a: x\nb: |\n  y\n\nc: [z]", "{a: x, b: y, c: [z]}", "  a:\n  b: y\n  c: [z]\n...\n"]
)
@given(value=st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0")))
def test_any_text_written_to_a_field_reads_back_the_same(layout, value):
    changed = manifest.with_fields(layout, {"a": value, "b": None, "d": [{"e": value}]})

    assert manifest.read_fields(changed) == {"a": value, "c": ["z"], "d": [{"e": value}]}
