from datetime import timedelta

import pytest
from django.utils import timezone

import grader
import simulator
from courses import grading, publishing, queues, tasks
from courses.models import ExerciseVersion, State, Submission, Verdict
from courses.models.immutable import ImmutableError
from tests.courses.samples import PREDICTION


def an_hour_passes():
    then = timezone.now() - timedelta(hours=1)
    Submission.objects.update(submitted_at=then, claimed_at=then)


def saved(submission):
    return Submission.objects.get(pk=submission.pk)


@pytest.mark.parametrize(("text", "score", "status"), [("sync\ntick", 1, "correct"), ("tick\nsync", 0, "wrong")])
def test_a_verdict_is_saved_with_the_engine_that_gave_it(predict, text, score, status):
    grading.grade(predict(text).pk)

    submission = Submission.objects.get()
    assert (submission.state, submission.verdict.score, submission.verdict.status) == (State.GRADED, score, status)
    assert submission.verdict.engine_version == simulator.engine_version()


def test_a_message_delivered_twice_grades_once(predict):
    submission = predict()

    grading.grade(submission.pk)
    grading.grade(submission.pk)

    assert (Verdict.objects.count(), saved(submission).tries) == (1, 1)


def test_only_one_worker_wins_a_claim(predict):
    submission = predict()

    assert grading.claim(submission.pk) == submission
    assert grading.claim(submission.pk) is None
    assert grading.claim(submission.pk + 1) is None


def test_an_answer_is_graded_against_the_version_it_was_given_to(school, predict):
    submission = predict()
    publishing.publish(school.prediction, grader.Exercise.from_files(PREDICTION | {"main.js": "console.log(1)"}))

    grading.grade(submission.pk)

    assert saved(submission).verdict.score == 1


def test_the_sweep_leaves_fresh_and_finished_work_alone(predict):
    grading.grade(predict().pk)
    an_hour_passes()
    predict()
    running = grading.claim(predict().pk)

    grading.release_expired()

    assert grading.students_overdue() == 0
    assert saved(running).state == State.RUNNING


def test_waiting_for_the_queue_uses_up_no_tries(predict):
    submission = predict()
    an_hour_passes()

    for _ in range(2 * grading.MAX_TRIES):
        grading.release_expired()

    assert (saved(submission).tries, grading.students_overdue()) == (0, 1)


@pytest.mark.parametrize("outage", [False, True])
def test_a_worker_given_up_for_dead_cannot_add_a_second_verdict(predict, settings, outage):
    slow = grading.claim(predict().pk)
    settings.GRADING_TIMEOUT = 0
    grading.release_expired(timezone.now() if outage else None)
    second = grading.claim(slow.pk)

    grading.record(slow, grader.Verdict((grader.PartResult.scored(0),)))
    grading.record(second, grader.Verdict((grader.PartResult.scored(1),)))

    assert [verdict.status for verdict in Verdict.objects.all()] == ["correct"]


def test_a_submission_that_kills_every_worker_ends_as_our_failure(predict):
    submission = predict()

    while grading.claim(submission.pk):
        an_hour_passes()
        grading.release_expired()

    assert (saved(submission).state, saved(submission).tries) == (State.FAILED, grading.MAX_TRIES)


def test_an_error_in_the_grader_is_retried_then_ends_as_our_failure(predict, caplog):
    submission = predict()
    ExerciseVersion.objects.update(files={})

    states = []
    for _ in range(grading.MAX_TRIES):
        grading.grade(submission.pk)
        states.append(saved(submission).state)

    assert states == [State.QUEUED, State.QUEUED, State.FAILED]
    assert not Verdict.objects.exists()
    assert "ExerciseError" in caplog.text


def test_versions_and_verdicts_cannot_be_changed(predict):
    grading.grade(predict().pk)

    for row in (Verdict.objects.get(), ExerciseVersion.objects.first()):
        with pytest.raises(ImmutableError):
            row.save()


def test_only_an_outage_during_a_try_gives_it_back(predict, settings):
    settings.GRADING_TIMEOUT = 0
    before = grading.claim(predict().pk)
    outage = timezone.now()
    after = grading.claim(predict().pk)

    grading.release_expired(outage)

    assert (saved(before).tries, saved(after).tries) == (0, 1)


def test_students_take_turns_however_many_answers_one_has_sent(school, predict):
    flood = [predict(f"guess {number}") for number in range(3)]
    others = [predict(user=user) for user in (school.classmate, school.classmate, school.instructor)]

    found = [grading.grade_next() for _ in range(7)]

    graded = [verdict.submission for verdict in Verdict.objects.order_by("pk")]
    assert graded == [flood[0], others[0], others[2], flood[1], others[1], flood[2]]
    assert found == [True] * 6 + [False]


@pytest.mark.parametrize(("shift", "graded", "messages"), [(60, 3, 0), (0, 1, 1)])
def test_a_task_grades_all_that_wait_or_hands_over_when_its_shift_ends(predict, monkeypatch, shift, graded, messages):
    monkeypatch.setattr(tasks, "SHIFT_SECONDS", shift)
    sent = []
    monkeypatch.setattr(tasks.grade_next, "delay", lambda: sent.append(1))
    for number in range(3):
        predict(f"guess {number}")

    tasks.grade_next()

    assert (Verdict.objects.count(), len(sent)) == (graded, messages)


def test_a_student_holds_one_worker_at_a_time(school, predict):
    first, _second = predict(), predict()

    assert grading.claim_next() == first
    assert grading.claim_next() is None
    assert predict(user=school.classmate) == grading.claim_next()


def test_sweeps_during_a_backlog_add_only_the_messages_that_are_missing(school, predict):
    for user in (school.student, school.student, school.classmate):
        predict(user=user)
    an_hour_passes()

    for _ in range(3):
        tasks.sweep()

    assert queues.length("celery") == 2
