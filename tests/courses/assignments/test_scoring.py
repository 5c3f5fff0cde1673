from datetime import UTC, datetime, timedelta

import pytest

from courses.assignments.scoring import Attempt, assignment_score, exercise_score
from courses.assignments.terms import Terms, TermsBook, terms_of
from courses.models import Assignment, Counts

DUE, DAY, SECOND = datetime(2030, 1, 10, 17, tzinfo=UTC), timedelta(days=1), timedelta(seconds=1)


def terms(**settings):
    return Terms(Assignment(late_penalty=30, **settings), None, DUE, DUE + 5 * DAY, None, 1, {1: 3, 2: 1}, 4)


@pytest.mark.parametrize(
    ("late", "score"),
    [(0 * DAY, 1), (SECOND, 0.7), (DAY, 0.7), (DAY + SECOND, 0.4), (5 * DAY, 0), (5 * DAY + SECOND, None)],
)
def test_each_day_begun_costs_the_penalty_until_it_closes(late, score):
    assert exercise_score(terms(), [Attempt(DUE + late, 1)]) == pytest.approx(score)


def test_the_best_attempt_is_chosen_after_penalties_and_the_last_by_time():
    attempts = [Attempt(DUE + DAY, 1), Attempt(DUE, 0.8), Attempt(DUE + 9 * DAY, 1)]
    assert exercise_score(terms(), attempts) == 0.8
    assert exercise_score(terms(counts=Counts.LAST), attempts) == pytest.approx(0.7)


def test_exercises_count_by_weight_and_only_if_they_are_the_students():
    assert assignment_score(terms(), {1: [Attempt(DUE, 1)], 99: [Attempt(DUE, 1)]}) == 0.75


def test_extensions_of_a_student_and_their_section_combine(school, assign, django_assert_num_queries):
    assignment, grant = assign().assignment, school.course.extensions.create
    due_at, section = assignment.due_at, school.course.sections.create(name="Evening")
    school.student.enrolments.update(section=section)
    grant(assignment=assignment, section=section, due_at=due_at + 2 * DAY, extra_attempts=1)
    grant(assignment=assignment, student=school.student, due_at=due_at + DAY, extra_attempts=2)
    grant(assignment=assignment, student=school.student, due_at=due_at + 9 * DAY, revoked_at=due_at)
    grant(student=school.student, time_multiplier=1.5)
    people = [school.student.enrolments.get(), school.classmate.enrolments.get()]

    with django_assert_num_queries(4):
        book = TermsBook([assignment])
        own, other = (book.of(assignment, person) for person in people)

    assert (own.due_at, own.closes_at, own.attempt_limit, own.time_multiplier) == (*[due_at + 2 * DAY] * 2, 5, 1.5)
    assert (other.closes_at, other.attempt_limit, other.time_multiplier) == (due_at, 2, 1)
    assert book.closed_for_everyone_at(assignment) == due_at + 2 * DAY


def test_an_extension_never_brings_a_deadline_forward(school, assign):
    assignment = assign().assignment
    school.course.extensions.create(assignment=assignment, student=school.student, due_at=assignment.due_at - DAY)
    assert terms_of(assignment, school.student.enrolments.get()).due_at == assignment.due_at
