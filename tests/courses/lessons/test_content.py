"""What the built-in course promises. `.ci/run` also has `looplab verify --node` run every program of it."""

from collections import Counter
from pathlib import PurePosixPath

import pytest

import grader
from courses.course_folder import read_entries
from courses.folders import BUILT_IN_FOLDER
from courses.lessons.units import units
from courses.playground.catalogue import examples, own_examples
from grader.answer_files import entries
from grader.text_files import subfolder
from tests.grader.builders import instance_of

ENTRIES = {entry.slug: entry for entry in read_entries(BUILT_IN_FOLDER)[0]}


def answers_in(instance, top, part):
    return entries(subfolder(instance.files, top + part.authored.subfolder))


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
    instance = instance_of(ENTRIES[slug].content)
    wrong = {
        str(PurePosixPath(part.authored.subfolder.lstrip("/"), name))
        for part in instance.parts
        for name in answers_in(instance, "wrong", part)
    }

    assert instance.prompt
    assert instance.explanation
    assert len(instance.hints) + sum(len(part.hints) for part in instance.parts) >= 2
    assert wrong == set(instance.reasons)
    for part in (each for each in instance.parts if each.kind == "code"):
        assert answers_in(instance, "alternatives", part)
        assert len(set(answers_in(instance, "wrong", part)) - {"printed-by-hand"}) >= 2


def test_every_misconception_is_caught():
    """`verify` holds each of these wrong answers to its tag."""
    reasons = (reason for entry in ENTRIES.values() for reason in instance_of(entry.content).reasons.values())
    caught = Counter(reason.misconception for reason in reasons)

    assert [tag for tag in grader.Misconception if not caught[tag]] == []
