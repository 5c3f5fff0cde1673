from datetime import timedelta

import pytest
from django.utils import timezone

import grader
import simulator
from courses import grading, publishing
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

    assert grading.recover_stuck() == []
    assert saved(running).state == State.RUNNING


def test_waiting_for_the_queue_uses_up_no_tries(predict):
    submission = predict()
    an_hour_passes()

    assert all(grading.recover_stuck() == [submission.pk] for _ in range(2 * grading.MAX_TRIES))
    assert saved(submission).tries == 0


def test_a_worker_given_up_for_dead_cannot_add_a_second_verdict(predict):
    slow = grading.claim(predict().pk)
    an_hour_passes()
    [submission_id] = grading.recover_stuck()
    second = grading.claim(submission_id)

    grading.record(slow, grader.Verdict((grader.PartResult.scored(0),)))
    grading.record(second, grader.Verdict((grader.PartResult.scored(1),)))

    assert [verdict.status for verdict in Verdict.objects.all()] == ["correct"]


def test_a_submission_that_kills_every_worker_ends_as_our_failure(predict):
    submission = predict()

    while grading.claim(submission.pk):
        an_hour_passes()
        grading.recover_stuck()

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
