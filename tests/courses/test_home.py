from datetime import UTC, datetime

import pytest

from courses import marking, misconceptions
from courses.models import Assignment
from grader import Misconception
from tests.courses.samples import ORDERING
from tests.courses.visiting import graded

HOME = "/courses/js/"
RIGHT = {"main:text": "sync\ntick\npromise\nimmediate"}
PROMISE_FIRST = {"main:text": "sync\npromise\ntick\nimmediate"}


@pytest.fixture
def ordering(school):
    return school.add_exercise("ordering", ORDERING)


def to_revise(client):
    return [(each.misconception, each.exercise.slug, each.times) for each in client.get(HOME).context["revisions"]]


def test_what_is_due_comes_soonest_first_with_its_time_and_attempts_left(school, student, assign):
    school.course.time_zone = "Asia/Tokyo"
    school.course.save()
    for title, year in (("Later", 2999), ("Sooner", 2998), ("Gone", 2001)):
        assigned = assign(attempts=3, title=title)
        Assignment.objects.filter(title=title).update(due_at=datetime(year, 1, 1, tzinfo=UTC))
        if title == "Sooner":
            graded(student, assigned, {"main:text": "nonsense"})

    page = student.get(HOME)

    assert [work.assignment.title for work in page.context["due"]] == ["Sooner", "Later"]
    assert [work.assignment.title for work in page.context["past"]] == ["Gone"]
    assert "1 Jan 2998, 09:00 JST" in page.text
    assert page.text.index("2 of 3 attempts left") < page.text.index("3 of 3 attempts left")


def test_progress_is_counted_by_unit(student, ordering):
    ordering.unit = "more"
    ordering.save()
    graded(student, ordering, RIGHT)

    units = student.get(HOME).context["units"]

    assert [(each.slug, each.solved, len(each.standings)) for each in units] == [("first-steps", 0, 2), ("more", 1, 1)]


def test_a_misconception_comes_back_until_a_new_variant_is_passed_at_the_first_try(
    school, student, signed_in, ordering
):
    another = f"{ordering.get_absolute_url()}another/"
    graded(student, ordering, PROMISE_FIRST)
    graded(student, ordering, RIGHT)
    student.post(another)
    graded(student, ordering, PROMISE_FIRST)
    assert to_revise(student) == [(Misconception.PROMISE_BEFORE_TICK, "ordering", 2)]
    assert f'action="{another}"' in student.get(HOME).text
    assert to_revise(signed_in(school.classmate)) == []

    student.post(another)
    graded(student, ordering, RIGHT)

    assert to_revise(student) == []


def test_an_exercise_is_not_brought_back_while_attempts_at_it_count(student, ordering, assign):
    assigned = assign(ordering, attempts=2)
    graded(student, assigned, PROMISE_FIRST)
    assert to_revise(student) == []

    graded(student, assigned, RIGHT)

    assert len(to_revise(student)) == 1


def test_a_class_is_counted_by_people_and_only_for_its_staff(school, student, signed_in, ordering):
    graded(student, ordering, PROMISE_FIRST)
    marking.mark(graded(student, ordering, PROMISE_FIRST), school.instructor, "main", 0.5)
    graded(signed_in(school.classmate), ordering, PROMISE_FIRST)

    assert misconceptions.in_class(school.course) == [(Misconception.PROMISE_BEFORE_TICK, 2)]
    assert to_revise(student)[0][2] == 2
    assert "2 people" in signed_in(school.instructor).get(HOME).text
    assert "people" not in student.get(HOME).text
