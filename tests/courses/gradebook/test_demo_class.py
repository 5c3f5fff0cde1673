import pytest
from django.core.management import CommandError, call_command

import grader
from courses import publishing
from courses.gradebook.grades import Gradebook
from courses.models import Course, Submission
from courses.roster.membership import students
from tests.courses.samples import CODE, PREDICTION, write_folder


def test_the_demo_class_is_really_graded(school, tmp_path, monkeypatch):
    write_folder(tmp_path / "first/01-order", PREDICTION)
    write_folder(tmp_path / "second/01-defer", CODE)
    monkeypatch.setattr(publishing, "BUILT_IN_FOLDER", tmp_path)

    call_command("demo_class", "--students=5")

    course = Course.objects.get(slug="demo-class")
    book = Gradebook(list(course.assignments.all()), list(students(course)))
    assert [row.person.name for row in book.rows] == [f"Student 000{number}" for number in range(1, 6)]
    assert all(any(row.grades[week].score for row in book.rows) for week in (0, 1))
    assert {each.verdict.status for each in Submission.objects.all()} == {"correct", "wrong"}
    for each in Submission.objects.all():
        assert each.verdict.content == grader.grade(each.variant.instance, grader.Answer.from_json(each.answer))


@pytest.mark.parametrize("argument", ["--students=0", "--instructor=nobody"])
def test_a_bad_argument_makes_no_course(school, argument):
    with pytest.raises(CommandError):
        call_command("demo_class", argument)

    assert not Course.objects.filter(slug="demo-class").exists()
