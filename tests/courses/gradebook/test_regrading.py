import json
import sys
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

import grader
from config.celery import app
from courses import job_tasks, marking, variants
from courses.gradebook.overriding import override
from courses.grading import MAX_TRIES
from courses.models import Regrade, RegradeItem, State, Submission, Verdict
from courses.regrading import batches, tasks
from tests.course import built_in
from tests.courses.samples import CODE


def quiz(right):
    options = [{"text": each, "right": each == right, "why": "So."} for each in ("tick", "timer")]
    choice = {"id": "pick", "kind": "quiz", "questions": [{"ask": "First?", "choose_one": options}]}
    manifest = {"title": "Which is first", "topic": "queues", "parts": [choice, {"id": "why", "kind": "written"}]}
    return {"exercise.yaml": json.dumps(manifest)}


def pick(option):
    return {"pick": {"blanks": {"1": option}}, "why": {"text": "It is."}}


@pytest.fixture
def miskeyed(school, assign):
    return assign(school.add_exercise("first", quiz("timer")))


@pytest.fixture
def post(teacher, django_capture_on_commit_callbacks):
    def post(url, **form):
        with django_capture_on_commit_callbacks(execute=True):
            return teacher.post(url, form, follow=True)

    return post


@pytest.fixture
def dry_run(post, queue):
    def dry_run(exercise, drain=True, if_changed="keep", **form):
        post(reverse("regrades", args=["js"]), exercise=exercise.slug, if_changed=if_changed, reason="Fixed", **form)
        if drain:
            queue.drain()
        return Regrade.objects.first()

    return dry_run


@pytest.fixture
def apply(post, queue):
    def apply(regrade):
        page = post(regrade.get_absolute_url(), action="apply")
        queue.drain()
        return page

    return apply


def test_a_dry_run_shows_whose_score_would_change_and_changes_nothing(
    school, teacher, miskeyed, hand_in, republish, dry_run
):
    hand_in(miskeyed, pick("tick"))
    hand_in(miskeyed, pick("timer"), school.classmate)
    republish(miskeyed.exercise, quiz("tick"))

    page = teacher.get(dry_run(miskeyed.exercise).get_absolute_url())

    changes = [(each.person.user, each.before, each.after) for each in page.context["page"]]
    assert changes == [(school.classmate, 0.5, 0), (school.student, 0, 0.5)]
    assert Verdict.objects.count() == 2


def test_applying_keeps_earlier_verdicts_marks_and_overrides(
    school, teacher, miskeyed, hand_in, republish, dry_run, apply, grade_of
):
    mine = hand_in(miskeyed, pick("tick"))
    hand_in(miskeyed, pick("timer"), school.classmate)
    override(miskeyed, school.classmate, "score", school.instructor, "Agreed", 0.7)
    fixed = republish(miskeyed.exercise, quiz("tick"))
    regrade = dry_run(miskeyed.exercise)
    marking.mark(mine, school.instructor, "why", 0.5)

    apply(regrade)

    assert [each.score for each in mine.verdicts.order_by("pk")] == [0, 0.25, 0.75]
    assert (grade_of(miskeyed).score, grade_of(miskeyed, school.classmate).score) == (0.75, 0.7)
    assert fixed.assigned.get() == miskeyed
    assert "an override stands in its place" in teacher.get(regrade.get_absolute_url()).text
    assert "regrade by instructor: Fixed" in teacher.get(mine.get_absolute_url()).text
    assert "Only a dry run that has finished" in apply(regrade).text


def test_code_is_run_against_the_new_checks(school, assign, hand_in, republish, dry_run, apply):
    timer = {"main": {"files": {"main.js": 'setTimeout(() => console.log("later"), 5);'}}}
    submission = hand_in(assign(school.code), timer)
    solution = {f"{folder}/main.js": timer["main"]["files"]["main.js"] for folder in ("solution", "alternatives/named")}
    republish(school.code, solution)

    apply(dry_run(school.code))

    assert [each.status for each in submission.verdicts.order_by("pk")] == ["wrong", "correct"]


def test_code_is_still_judged_when_the_old_solution_survives_a_change_of_files(
    school, assign, hand_in, republish, dry_run, apply
):
    blocking = f"{CODE['solution/main.js']}\nrequire('crypto').pbkdf2Sync('', '', 1e6, 8, 'md5');"
    submission = hand_in(assign(school.code), {"main": {"files": {"main.js": blocking}}})
    manifest = CODE["exercise.yaml"].replace("{same: phases}", "{same: phases}, {max_loop_block_ms: 50}")
    republish(school.code, {"exercise.yaml": manifest, "shown.js": "exports.visible = 1;"})

    apply(dry_run(school.code))

    assert [each.status for each in submission.verdicts.order_by("pk")] == ["correct", "wrong"]


def test_code_is_not_failed_by_files_that_ask_for_other_code(school, assign, hand_in, republish, dry_run, apply):
    submission = hand_in(assign(school.code), {"main": {"files": {"main.js": CODE["solution/main.js"]}}})
    driven = {
        "exercise.yaml": CODE["exercise.yaml"].replace("files: {", "entry: app.js\nfiles: {app.js: read-only, "),
        "app.js": "require('./main.js')(() => console.log('later'));",
        "solution/main.js": "module.exports = setImmediate;",
    }
    republish(school.code, driven)

    apply(dry_run(school.code))

    assert [each.status for each in submission.verdicts.all()] == ["correct"]


@pytest.mark.parametrize(
    ("if_changed", "statuses", "said"),
    [("keep", ["wrong"], "keep their verdicts"), ("credit", ["wrong", "correct"], "get full marks")],
)
def test_an_answer_to_a_changed_program_is_not_judged_by_the_new_one(
    school, teacher, assign, hand_in, republish, dry_run, apply, if_changed, statuses, said
):
    submission = hand_in(assign(), "tick\nsync")
    republish(school.prediction, {"main.js": 'console.log("tick");\nconsole.log("sync");\n'})
    regrade = dry_run(school.prediction, if_changed=if_changed)

    page = teacher.get(regrade.get_absolute_url()).text
    apply(regrade)

    assert "1 answer was given to a program or question that has since changed" in page
    assert said in page
    assert [each.status for each in submission.verdicts.order_by("pk")] == statuses


def test_a_regrade_can_be_kept_to_one_assignment(school, assign, miskeyed, hand_in, republish, dry_run, apply):
    other = assign(miskeyed.exercise, title="Week 2")
    inside, outside = hand_in(miskeyed, pick("tick")), hand_in(other, pick("tick"))
    fixed = republish(miskeyed.exercise, quiz("tick"))

    apply(dry_run(miskeyed.exercise, assignment=miskeyed.assignment.slug))

    assert (inside.verdicts.count(), outside.verdicts.count()) == (2, 1)
    assert fixed.assigned.get() == miskeyed


def test_it_goes_in_batches_and_grades_each_distinct_answer_once(school, teacher, hand_in, dry_run, queue, monkeypatch):
    for user, text in [(school.student, "tick"), (school.classmate, "tick"), (school.classmate, "sync")]:
        hand_in(None, text, user)
    graded, grade = [], grader.grade
    monkeypatch.setattr(grader, "grade", lambda instance, answer: graded.append(answer) or grade(instance, answer))
    monkeypatch.setattr(batches, "BATCH_ITEMS", 1)
    regrade = dry_run(school.prediction, drain=False)

    first = queue.pop()
    tasks.work(*first)
    tasks.work(*first)  # delivered twice
    assert "1 of 3 answers done" in teacher.get(regrade.get_absolute_url()).text
    queue.drain()

    assert len(graded) == 2
    assert teacher.get(regrade.get_absolute_url(), headers={"HX-Request": "true"})["HX-Refresh"] == "true"


def test_it_uses_the_playgrounds_queue(settings):
    assert app.amqp.router.route({}, tasks.work.name)["queue"].name == settings.PLAYGROUND_QUEUE


def test_a_lost_message_is_sent_again_and_our_failure_keeps_the_verdict(school, hand_in, dry_run, queue, monkeypatch):
    hand_in(None, "tick")
    monkeypatch.setattr(grader, "grade", lambda *_: 1 / 0)
    dry_run(school.prediction, drain=False)
    queue.clear()
    Regrade.objects.update(claimed_at=timezone.now() - timedelta(hours=1))

    job_tasks.sweep()
    queue.drain()

    assert (Regrade.objects.get().stage, RegradeItem.objects.get().state) == ("ready", "failed")


def test_a_dry_run_by_a_replaced_version_cannot_be_applied(school, miskeyed, hand_in, republish, dry_run, apply):
    republish(miskeyed.exercise, quiz("tick"))
    regrade = dry_run(miskeyed.exercise)
    hand_in(miskeyed, pick("tick"))
    republish(miskeyed.exercise, {"prompt.md": "Think."})

    page = apply(regrade).text

    assert "has changed since this dry run" in page
    assert "1 answer to an earlier version came after the dry run began" in page
    assert Regrade.objects.get().stage == "ready"


def test_an_assistant_cannot_regrade(assistant):
    assert assistant.get(reverse("regrades", args=["js"])).status_code == 404


def fail(submission):
    submission.verdicts.all().delete()
    Submission.objects.filter(pk=submission.pk).update(state=State.FAILED, is_attempt=False)


def test_an_answer_on_which_the_grader_failed_gets_a_verdict_and_costs_no_attempt(
    school, teacher, assign, hand_in, dry_run, apply, grade_of
):
    assigned = assign()
    fail(submission := hand_in(assigned, "sync\ntick"))
    regrade = dry_run(school.prediction)
    (change,) = teacher.get(regrade.get_absolute_url()).context["page"]

    apply(regrade)

    submission.refresh_from_db()
    assert (change.before, change.after, grade_of(assigned).score) == (None, 1, 1)
    assert (submission.state, submission.verdict.status, submission.is_attempt) == ("graded", "correct", False)


@pytest.mark.parametrize(("if_changed", "status"), [("keep", "undecided"), ("credit", "correct")])
def test_a_failed_answer_to_a_changed_program_is_never_marked_wrong(
    school, assign, hand_in, republish, dry_run, apply, if_changed, status
):
    fail(submission := hand_in(assign(), "sync\ntick"))
    republish(school.prediction, {"main.js": 'console.log("other");\n'})

    apply(dry_run(school.prediction, if_changed=if_changed))

    assert [each.status for each in submission.verdicts.all()] == [status]


def test_an_answer_that_brings_the_worker_down_fails_alone(school, hand_in, dry_run, queue, monkeypatch):
    for text in ("tick", "fatal", "sync"):
        hand_in(None, text)
    grade = grader.grade
    monkeypatch.setattr(grader, "grade", lambda *given: sys.exit() if "fatal" in repr(given[1]) else grade(*given))
    dry_run(school.prediction, drain=False)

    deaths = 0
    while Regrade.objects.get().is_working:
        try:
            queue.drain()
        except SystemExit:
            deaths += 1
            Regrade.objects.update(claimed_at=timezone.now() - timedelta(hours=1))
            tasks.resume_stalled()

    assert list(RegradeItem.objects.order_by("submission").values_list("state", flat=True)) == [
        "same",
        "failed",
        "same",
    ]
    assert deaths == MAX_TRIES


def test_a_batch_that_runs_out_of_time_gives_back_unused_tries(school, hand_in, dry_run, queue, monkeypatch):
    for text in ("tick", "sync"):
        hand_in(None, text)
    monkeypatch.setattr(batches, "BATCH_SECONDS", -1)
    dry_run(school.prediction, drain=False)

    tasks.work(*queue.pop())

    assert list(RegradeItem.objects.order_by("pk").values_list("state", "tries")) == [("same", 1), ("waiting", 0)]


def test_a_dry_run_makes_as_many_queries_for_many_answers_as_for_one(school, hand_in, dry_run, queue, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_SECONDS", 600)
    counts = []
    for texts in (["tick"], ["sync", "tick\nsync", "sync\ntick", "tick"]):
        for text in texts:
            hand_in(None, text)
        dry_run(school.prediction, drain=False)
        with CaptureQueriesContext(connection) as queries:
            queue.drain()
        counts.append(len(queries))

    assert counts[0] == counts[1]


def test_a_timeline_whose_prompt_alone_changed_is_graded_again(school, hand_in, assign, republish, dry_run):
    exercise = school.add_exercise("waves", grader.Exercise.from_folder(built_in("waves")).files)
    assigned = assign(exercise)
    instance = variants.current(school.student, assigned.version, assigned).instance
    hand_in(assigned, {"main": {"blanks": dict(grader.right_answer(instance.parts[0]).blanks)}})
    republish(exercise, {"prompt.md": "Think."})

    item = dry_run(exercise).items.get()

    assert (item.is_outdated, item.after) == (False, 1)
