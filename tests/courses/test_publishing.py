import shutil

import pytest
from django.core.management import CommandError, call_command

from courses import publishing
from courses.course_folder import CourseFolderError
from courses.models import Course, ExerciseVersion
from simulator.process import Process
from tests.courses.samples import CODE, PREDICTION, write_folder


@pytest.fixture
def course(db, tmp_path):
    write_folder(tmp_path / "basics/01-order", PREDICTION)
    write_folder(tmp_path / "basics/02-defer", CODE)
    course = Course.objects.create(slug="c", title="C")
    publishing.load_folder(course, tmp_path)
    return course


def offered(course):
    return list(course.exercises.exclude(current=None).values_list("slug", "current__number"))


def test_loading_again_changes_nothing(course, tmp_path):
    publishing.load_folder(course, tmp_path)

    assert offered(course) == [("order", 1), ("defer", 1)]


def test_a_changed_exercise_gets_a_new_version_and_keeps_the_old(course, tmp_path):
    write_folder(tmp_path / "basics/01-order", {"prompt.md": "Reworded."})

    publishing.load_folder(course, tmp_path)

    assert offered(course) == [("order", 2), ("defer", 1)]
    assert ExerciseVersion.objects.get(exercise__slug="order", number=1).files == PREDICTION


def test_renumbering_moves_an_exercise_without_replacing_it(course, tmp_path):
    (tmp_path / "basics/01-order").rename(tmp_path / "basics/03-order")

    publishing.load_folder(course, tmp_path)

    assert offered(course) == [("defer", 1), ("order", 1)]


def test_a_removed_exercise_is_withdrawn_and_can_return(course, tmp_path):
    shutil.rmtree(tmp_path / "basics/01-order")
    publishing.load_folder(course, tmp_path)
    assert offered(course) == [("defer", 1)]

    write_folder(tmp_path / "basics/01-order", PREDICTION)
    publishing.load_folder(course, tmp_path)
    assert offered(course) == [("order", 1), ("defer", 1)]


def test_a_removed_exercise_stays_while_an_assignment_has_it(school, assign, tmp_path):
    assign()

    publishing.load_folder(school.course, tmp_path)

    assert offered(school.course) == [("order", 1)]


def test_a_bad_folder_changes_nothing_and_lists_every_problem(course, tmp_path):
    write_folder(tmp_path / "basics/01-order", {"prompt.md": "Reworded."})
    write_folder(tmp_path / "basics/02-defer", {"exercise.yaml": "kind: riddle"})
    write_folder(tmp_path / "more/01-order", PREDICTION)

    with pytest.raises(CourseFolderError, match=r"(?s)02-defer: exercise\.yaml.*another exercise is named"):
        publishing.load_folder(course, tmp_path)

    assert offered(course) == [("order", 1), ("defer", 1)]


def test_an_imported_version_that_does_not_verify_is_never_saved(course, tmp_path):
    write_folder(tmp_path / "basics/02-defer", {"main.js": CODE["solution/main.js"]})

    with pytest.raises(CommandError, match=r"02-defer: main\.js.*starter"):
        call_command("import_course", course.slug, tmp_path)

    assert offered(course) == [("order", 1), ("defer", 1)]


def test_loading_the_library_runs_nothing(db, monkeypatch):
    monkeypatch.setattr(Process, "__init__", lambda *_, **__: pytest.fail("A program was run."))
    course = publishing.built_in_course()

    publishing.load_library(course)

    assert len(offered(course)) >= 10


@pytest.mark.thorough
def test_every_built_in_exercise_has_a_page(school, student):
    publishing.load_library(school.course)
    exercises = school.course.exercises.exclude(current=None)

    assert len(exercises) >= 10
    assert {student.get(exercise.get_absolute_url()).status_code for exercise in exercises} == {200}
