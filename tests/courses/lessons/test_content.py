"""What the built-in course promises. test_verified.py runs its programs."""

from pathlib import PurePosixPath

import pytest

import grader
from courses.course_folder import read_entries
from courses.folders import BUILT_IN_FOLDER
from courses.lessons.units import units
from courses.playground.catalogue import examples, own_examples
from grader.answer_files import entries
from grader.text_files import subfolder

ENTRIES = {entry.slug: entry for entry in read_entries(BUILT_IN_FOLDER)[0]}
LAYOUTS = {slug: entry.content._sample for slug, entry in ENTRIES.items()}  # read without running anything


def answers_in(layout, top, part):
    return entries(subfolder(layout.files, top + part.subfolder))


def test_there_are_eight_units_with_every_exercise_in_one():
    assert [unit.number for unit in units().values()] == list(range(1, 9))
    assert {entry.unit for entry in ENTRIES.values()} == set(units())
    assert sum(entry.content.kind == "code" for entry in ENTRIES.values()) >= 24


@pytest.mark.parametrize("unit", units().values(), ids=units())
def test_a_unit_rises_through_nine_exercises_of_mixed_kinds(unit):
    exercises = [entry.content for entry in ENTRIES.values() if entry.unit == unit.slug]
    difficulties = [exercise.difficulty for exercise in exercises]

    assert len(exercises) >= 9
    assert len({exercise.kind for exercise in exercises}) >= 3
    assert difficulties == sorted(difficulties)
    assert (difficulties[0] <= 2, difficulties[-1]) == (True, 5)
    assert len(unit.examples) >= 3


@pytest.mark.parametrize("unit", units().values(), ids=units())
def test_a_ready_made_assignment_gives_each_student_a_variant(unit):
    assert len(unit.assignment) >= 4
    assert unit.assignment.keys() < unit.exercises
    assert [slug for slug in unit.assignment if not ENTRIES[slug].content.varies] == []


def test_every_example_has_its_own_name_and_a_place():
    folders = [*BUILT_IN_FOLDER.glob("*/examples/*"), *(example.folder for example in own_examples())]
    shown = [*own_examples(), *(example for unit in units().values() for example in unit.examples)]

    assert len(examples()) == len(folders)
    assert {example.slug for example in shown} == set(examples())


@pytest.mark.parametrize("slug", ENTRIES)
def test_an_exercise_has_hints_an_explanation_and_reasons(slug):
    layout = LAYOUTS[slug]
    wrong = {
        str(PurePosixPath(part.subfolder.lstrip("/"), name))
        for part in layout.parts
        for name in answers_in(layout, "wrong", part)
    }

    assert layout.files["prompt.md"]
    assert layout.files["explanation.md"]
    assert len(layout.heading.hints) + sum(len(part.heading.hints) for part in layout.parts) >= 2
    assert wrong == set(layout.heading.wrong)
    for part in (each for each in layout.parts if each.spec.kind == "code"):
        assert answers_in(layout, "alternatives", part)
        assert len(set(answers_in(layout, "wrong", part)) - {"printed-by-hand"}) >= 2


def test_every_misconception_is_caught():
    """`verify` holds each of these wrong answers to its tag."""
    caught = {reason.misconception for layout in LAYOUTS.values() for reason in layout.heading.wrong.values()}

    assert set(grader.Misconception) - caught == set()
