"""The published figures mean something only if the workload is what docs/performance.md says."""

from collections import Counter
from dataclasses import replace

import pytest

import grader
from benchmarks import made_up, workload
from simulator import Program, simulate

SLUGS = ("now-or-later", "taking-turns", "waves", "the-missed-event")


@pytest.fixture(autouse=True)
def small_course(monkeypatch):
    entries = {slug: workload.course()[slug] for slug in SLUGS}
    monkeypatch.setattr(workload, "course", lambda: entries)


def test_it_is_three_tenths_code_and_half_of_each_kind_repeats_another():
    work = workload.drawn(60, seed=5)

    assert Counter(each.is_code for each in work) == {True: 18, False: 42}
    assert Counter(is_code for is_code, _ in {(each.is_code, each.wording) for each in work}) == {True: 9, False: 21}
    assert len({each.variant["seed"] for each in work}) == 60


def test_it_has_right_and_wrong_answers_of_both_kinds():
    statuses = {
        (each.is_code, grader.grade(each.instance, grader.Answer.from_json(each.answer)).status.value)
        for each in workload.drawn(60, seed=5)
    }

    assert statuses == {(True, "correct"), (True, "wrong"), (False, "correct"), (False, "wrong")}


def test_the_seed_decides_it():
    assert workload.drawn(10, seed=1) == workload.drawn(10, seed=1) != workload.drawn(10, seed=2)


def test_space_around_an_answer_does_not_make_it_distinct():
    work = workload.Work("now-or-later", False, {}, {"main": {"text": "a\nb"}})

    assert work.wording == replace(work, answer={"main": {"text": " a\n\nb\n"}}).wording


def test_reworded_code_has_other_names_and_does_the_same():
    source = "const size = 2, né = 1; function twice(n) { return n * size; } const kept = twice(4);"
    source += "console.log({ kept }, né);"

    reworded = made_up.reworded(source, "x1")

    assert "function twice_x1(n) { return n * size_x1; }" in reworded
    assert simulate(Program({"main.js": reworded})).stdout == "{ kept: 8 } 1\n"
