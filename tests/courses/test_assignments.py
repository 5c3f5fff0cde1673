from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

import grader
from courses import assigning, grading, publishing
from courses.assignments.standing import standing_in
from courses.models import Assignment, ExerciseVersion, Submission
from courses.submitting import ClosedError
from tests.courses.samples import CODE, ORDERING, PREDICTION, UNDECIDABLE
from tests.courses.visiting import HTMX, grade, graded, post


def standing(school, assigned):
    return standing_in(school.student, assigned.pk)


def test_an_answer_past_the_limit_is_refused_and_handed_back(school, student, assign):
    assigned = assign(attempts=2)
    graded(student, assigned, {"main:text": "one"})
    assert "1 of 2 attempts left" in student.get(assigned.get_absolute_url()).text
    post(student, assigned, {"main:text": "two"})  # still queued, and it holds the attempt

    response = post(student, assigned, {"main:text": "three"})

    assert response.status_code == 422
    assert "used all your attempts" in response.text
    assert "three</textarea>" in response.text
    assert Submission.objects.count() == 2


def test_a_double_click_is_one_attempt_even_on_the_last(student, assign):
    assigned = assign(attempts=1)

    first, second = (post(student, assigned, {"main:text": "tick"}) for _ in range(2))

    assert first.url == second.url == Submission.objects.get().get_absolute_url()


def test_unreadable_and_undecided_answers_cost_no_attempt(school, student, assign):
    assigned = assign(school.code, attempts=1)

    assert post(student, assigned, {}).status_code == 422
    assert graded(student, assigned, UNDECIDABLE).verdict.status == "undecided"

    assert standing(school, assigned).attempts_left == 1


def test_our_failure_gives_the_attempt_back_and_the_same_answer_can_be_sent_again(school, predict, assign):
    assigned = assign(attempts=1)
    failing = predict(assigned=assigned)
    ExerciseVersion.objects.filter(pk=failing.version_id).update(files={})
    for _ in range(grading.MAX_TRIES):
        grading.grade(failing.pk)
    ExerciseVersion.objects.filter(pk=failing.version_id).update(files=PREDICTION)

    assert grade(predict(assigned=assigned)).verdict.score == 1


def test_the_time_of_submission_counts_and_not_that_of_grading(school, predict, assign):
    assigned = assign()
    in_time = predict(assigned=assigned)
    Assignment.objects.update(due_at=in_time.submitted_at)

    with pytest.raises(ClosedError, match="due time has passed"):
        predict("late", assigned=assigned)
    grade(in_time)

    assert standing(school, assigned).score == 1


def test_the_score_weighs_the_best_attempts_and_follows_a_change_of_terms(school, student):
    due_at = timezone.now() + timedelta(days=1)
    school.add_exercise("ordering", ORDERING)
    assignment = assigning.assign(school.course, "Week 1", {"ordering": 1, "defer": 3}, due_at)
    order, defer = assignment.assigned.all()
    best = graded(student, order, {"main:text": "sync\npromise\ntick\nimmediate"}).verdict.score
    graded(student, order, {"main:text": "nonsense"})
    graded(student, defer, {"main:file:main.js": CODE["solution/main.js"]})

    def score():
        return student.get(assignment.get_absolute_url()).context["work"].score

    assert 0 < best < 1
    assert score() == pytest.approx((best + 3) / 4)
    assignment.assigned.update(weight=1)
    assert score() == pytest.approx((best + 1) / 2)
    Assignment.objects.update(due_at=timezone.now() - timedelta(days=1))
    assert score() == 0


def test_practice_and_other_students_use_no_attempts(school, predict, assign):
    grade(predict("before it was assigned"))
    assigned = assign(attempts=2)
    grade(predict("tick", user=school.classmate, assigned=assigned))

    assert standing(school, assigned).attempts_left == 2


def test_a_new_version_does_not_renew_the_attempts(school, student, assign):
    assigned = assign(attempts=1)
    graded(student, assigned, {"main:text": "one"})

    publishing.publish(school.prediction, grader.Exercise.from_files(PREDICTION | {"prompt.md": "Reworded."}))

    assert post(student, assigned, {"main:text": "two"}, headers=HTMX).status_code == 422


def test_an_exercise_cannot_be_practised_while_an_attempt_at_it_counts(school, student, assign):
    url = school.prediction.get_absolute_url()
    practice = student.get(url).context["variant"]
    assigned = assign(attempts=1)

    assert student.get(url).url == assigned.get_absolute_url()
    stale = student.post(url, {"variant": practice.pk, "main:text": "my try"})
    assert "my try</textarea>" in stale.text
    assert not Submission.objects.exists()

    graded(student, assigned, {"main:text": "tick"})
    assert student.get(url).context["variant"] == practice


def test_the_command_reads_the_due_time_in_the_courses_zone(school):
    school.course.time_zone = "America/New_York"
    school.course.save()

    call_command("add_assignment", "Week 1", "defer:3", "order", course="js", due="2030-07-01 17:00", attempts=2)

    assignment = Assignment.objects.get()
    assert (assignment.due_at, assignment.attempt_limit) == (datetime(2030, 7, 1, 21, tzinfo=UTC), 2)
    assert list(assignment.assigned.values_list("exercise__slug", "weight")) == [("defer", 3), ("order", 1)]


@pytest.mark.parametrize(
    ("exercises", "options", "reason"),
    [
        (["order", "missing"], {}, "no exercise named 'missing'"),
        (["order", "order"], {}, "listed twice"),
        (["order:lots"], {}, "whole number"),
        (["order:0"], {}, "weight above 0"),
        (["order"], {"attempts": 0}, "greater than or equal to 1"),
        (["order"], {"course": "nope"}, "no course named"),
        (["order"], {"due": "2030-07-01"}, "a date and a time"),
        (["order"], {"due": "2030-03-10 02:30"}, "does not exist"),
    ],
)
def test_a_bad_assignment_is_refused_with_the_reason(school, exercises, options, reason):
    school.course.time_zone = "America/New_York"
    school.course.save()

    with pytest.raises(CommandError, match=reason):
        call_command("add_assignment", "Week 1", *exercises, **{"course": "js", "due": "2030-07-01 17:00"} | options)

    assert not Assignment.objects.exists()
