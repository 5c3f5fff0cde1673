"""What one process has worked out, another need not: explorations of a solution, and verdicts on the same code."""

import pickle
import zlib
from datetime import timedelta

import pytest
from django.utils import timezone

import grader
import simulator
from courses import explorations, grading, job_tasks, marking, publishing, reuse, submitting, variants
from courses.disputes import accepting
from courses.models import Exploration
from grader import shelf
from grader.outcomes import explored, in_memory
from simulator import Budget, Program
from tests.courses.samples import CODE

RIGHT, WRONG = 'setImmediate(() => console.log("later"));', 'console.log("later");'
RACE = Program({"main.js": "setTimeout(() => console.log(1)); setImmediate(() => console.log(2));"})


@pytest.fixture
def searches(monkeypatch):
    """The programs that are explored, by a process that starts with nothing and keeps even quick searches."""
    programs, explore = [], simulator.explore
    monkeypatch.setattr(simulator, "explore", lambda *given, **how: programs.append(given[0]) or explore(*given, **how))
    monkeypatch.setattr(shelf, "WORTH_SECONDS", 0)
    in_memory.clear()
    return programs


@pytest.fixture
def graded(school):
    def graded(source, user=school.student):
        answer = grader.Answer({"main": grader.PartAnswer(files={"main.js": source})})
        submission = submitting.submit(variants.current(user, school.code.current), answer)
        grading.grade(submission.pk)
        submission.refresh_from_db()
        return submission

    return graded


def in_a_new_process(program, *how):
    in_memory.clear()
    with explorations.shared():
        return explored(program, *how or [Budget()])


def test_a_worker_does_not_explore_the_solution_that_the_page_explored(school, searches, graded):
    variants.current(school.student, school.code.current)
    in_memory.clear()
    searches.clear()

    assert graded(RIGHT).verdict.status == "correct"
    assert [each.files["main.js"] for each in searches] == [RIGHT]


def test_a_students_code_is_never_shelved(school, searches, graded):
    variants.current(school.student, school.code.current)
    before = Exploration.objects.count()

    graded(WRONG)

    assert Exploration.objects.count() == before > 0


def test_an_exploration_comes_back_whole(db, searches):
    first, second = in_a_new_process(RACE), in_a_new_process(RACE)

    assert len(searches) == 1
    assert first == second
    assert [each.run.trace for each in first.outcomes] == [each.run.trace for each in second.outcomes]


def test_another_program_budget_observer_or_edition_is_explored_anew(db, searches, monkeypatch):
    in_a_new_process(RACE)
    in_a_new_process(Program(RACE.files, cores=2))
    in_a_new_process(RACE, Budget(schedules=1))
    in_a_new_process(RACE, Budget(), lambda run: run.duration)
    monkeypatch.setattr(shelf, "edition", lambda: "the next")
    in_a_new_process(RACE)

    assert len(searches) == Exploration.objects.count() == 5


def test_a_row_that_was_tampered_with_is_replaced_and_not_loaded(db, searches):
    found = in_a_new_process(RACE)
    Exploration.objects.update(data=zlib.compress(pickle.dumps("forged")))

    assert in_a_new_process(RACE) == in_a_new_process(RACE) == found
    assert len(searches) == 2


def test_the_sweep_drops_old_explorations(db, searches):
    in_a_new_process(RACE)
    Exploration.objects.update(created_at=timezone.now() - explorations.KEEP - timedelta(hours=1))
    in_a_new_process(Program(RACE.files, cores=2))

    job_tasks.sweep()

    assert Exploration.objects.count() == 1


def test_the_same_code_is_run_once_and_other_code_is_run_for_itself(school, searches, graded):
    first = graded(WRONG)
    searches.clear()

    assert graded(WRONG, school.classmate).verdict.result == first.verdict.result
    assert not searches
    assert graded(RIGHT, school.classmate).verdict.status == "correct"


def test_what_staff_gave_one_answer_is_not_passed_on(school, graded):
    first = graded(WRONG)
    accepting.accept(first, "main", school.instructor, "Fair")
    assert graded(WRONG, school.classmate).verdict.status == "correct"
    accepting.withdraw(first, "main", school.instructor, "Not so")
    first.verdicts.earliest("pk").delete()
    marking.mark(first, school.instructor, "main", 0.5)

    assert graded(WRONG, school.classmate).verdict.score == 0


def test_a_new_version_or_edition_runs_it_again(school, searches, graded, monkeypatch):
    graded(WRONG)
    publishing.publish(school.code, grader.Exercise.from_files(CODE | {"solution/main.js": WRONG}))
    assert graded(WRONG).verdict.status == "correct"
    searches.clear()
    monkeypatch.setattr(reuse, "edition", lambda: "the next")

    graded(WRONG)

    assert searches


def test_nor_the_program_of_a_prediction_that_is_typed(school, searches, predict):
    variants.current(school.student, school.prediction.current)
    in_memory.clear()
    searches.clear()

    grading.grade(predict().pk)

    assert not searches
