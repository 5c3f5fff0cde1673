from datetime import timedelta

import pytest
from django.utils import timezone

from courses.assignments import sitting, tasks
from courses.models import Sitting, Submission
from tests.courses.samples import PARTS, PREDICTION
from tests.courses.visiting import HTMX, grade, graded, post

RIGHT, WRONG = {"main:text": "sync\ntick"}, {"main:text": "tick\nsync"}


def score(client, assignment):
    return client.get(assignment.get_absolute_url()).context["work"].score


def save_draft(client, assigned, fields):
    return post(client, assigned, fields | {"draft": ""}, headers=HTMX).status_code


@pytest.fixture
def quiz(student, set_work):
    """The one exercise of a quiz of ten minutes, which the student has started."""
    assignment = set_work(time_limit=10, attempt_limit=1)
    student.post(assignment.get_absolute_url())
    return assignment.assigned.get()


def test_late_work_costs_the_penalty_until_an_extension_lifts_it(school, student, set_work, later):
    assignment = set_work(closes_at=timezone.now() + timedelta(days=5), late_penalty=10)
    later(days=2, hours=1)
    graded(student, assignment.assigned.get(), RIGHT)
    assert score(student, assignment) == pytest.approx(0.8)

    school.course.extensions.create(assignment=assignment, student=school.student, due_at=timezone.now())

    assert score(student, assignment) == 1


def test_going_back_to_an_earlier_answer_makes_it_the_last(student, set_work):
    assignment = set_work(counts="last")
    answers = [{"main:text": text} for text in ("sync\ntick\nmore", "nonsense", *["sync\ntick\nmore"] * 2)]

    first, *_ = [graded(student, assignment.assigned.get(), answer) for answer in answers]

    assert Submission.objects.count() == 3
    assert score(student, assignment) == first.verdict.score > 0


@pytest.mark.parametrize("settings", [{"time_limit": 5}, {"draw": 1}, {"is_exam": True}, None])
def test_nothing_shows_an_exercise_before_the_start_or_the_open_time(school, student, set_work, settings):
    assignment = set_work(**settings or {"opens_at": timezone.now() + timedelta(hours=1)})
    urls = [each.get_absolute_url() for each in (assignment.assigned.get(), school.prediction)]

    pages = [send(url, follow=True) for url in urls for send in (student.get, student.post)]
    pages += [student.get(assignment.get_absolute_url()), student.post(f"{urls[1]}another/", follow=True)]

    assert not [page for page in pages if "Which comes" in page.text]


def test_a_draw_is_made_once_and_the_rest_of_the_pool_stays_shut(school, student, set_work):
    pool = [school.add_exercise(f"copy-{number}", PREDICTION) for number in range(4)]
    assignment = set_work(*pool, draw=2)

    starts = [student.post(assignment.get_absolute_url(), follow=True).context["work"] for _ in range(5)]

    [drawn] = {tuple(each.assigned for each in work.standings) for work in starts}
    others = [row for row in assignment.assigned.all() if row not in drawn]
    assert [student.get(row.get_absolute_url()).status_code for row in others] == [404, 404]
    assert student.get(others[0].exercise.get_absolute_url()).url == "/courses/js/exercises/"
    graded(student, drawn[0], RIGHT)
    assert score(student, assignment) == 0.5


def test_the_sweeper_submits_the_last_draft_once_dated_at_the_end(student, quiz, later):
    assert [save_draft(student, quiz, answer) for answer in (WRONG, RIGHT)] == [204, 204]
    tasks.sweep()
    assert not Submission.objects.exists()
    assert "sync\ntick</textarea>" in student.get(quiz.get_absolute_url()).text

    later(days=3)
    assert save_draft(student, quiz, WRONG) == 422
    assert "Your time is up" in post(student, quiz, WRONG).text
    tasks.sweep()
    tasks.sweep()

    assert grade(Submission.objects.get()).submitted_at == Sitting.objects.get().started_at + timedelta(minutes=10)
    assert score(student, quiz.assignment) == 1


def test_a_draft_is_no_attempt_past_the_limit(student, quiz, later):
    save_draft(student, quiz, RIGHT)
    graded(student, quiz, WRONG)
    save_draft(student, quiz, RIGHT)
    later(minutes=11)

    tasks.sweep()

    assert Submission.objects.count() == 1


def test_an_unreadable_part_of_a_draft_does_not_cost_the_others(school, student, set_work, later):
    assignment = set_work(school.add_exercise("parts", PARTS), time_limit=10)
    student.post(assignment.get_absolute_url())
    save_draft(student, assignment.assigned.get(), {"predict:text": "slow", "why:text": "word " * 99})
    later(minutes=11)

    tasks.sweep()

    assert [part.score for part in grade(Submission.objects.get()).verdict.content.parts] == [1, 0, 0]


def test_a_multiplier_stretches_the_time_limit_but_not_past_the_close(school, student, quiz, later):
    school.course.extensions.create(student=school.student, time_multiplier=1.5)
    later(minutes=14)
    assert save_draft(student, quiz, RIGHT) == 204

    school.course.assignments.update(due_at=timezone.now())
    assert save_draft(student, quiz, RIGHT) == 422


def test_guessing_the_access_code_locks_out_one_student_for_a_while(school, student, signed_in, set_work, later):
    exam = set_work(is_exam=True)
    url, code = exam.get_absolute_url(), {"code": f" {exam.access_code[:4]} {exam.access_code[4:]}"}
    assert exam.access_code not in student.get(url).text

    for _ in range(sitting.WRONG_CODES):
        assert "not the access code" in student.post(url, {"code": "é\0"}).text
    assert "Too many wrong codes" in student.post(url, code).text
    assert signed_in(school.classmate).post(url, code).status_code == 302

    later(minutes=sitting.WITHIN_MINUTES + 1)
    assert student.post(url, code).status_code == 302


def test_an_open_exam_turns_off_the_playground_practice_and_share_links(school, student, teacher, set_work, later):
    own, theirs = (
        user.playground_runs.create(experiment='{"setups": [{"files": []}]}', shared=True).get_absolute_url()
        for user in (school.student, school.instructor)
    )
    practised = graded(student, school.prediction, WRONG).get_absolute_url()
    urls = ["/playground/", own, theirs, f"{own}result/", school.code.get_absolute_url(), f"{practised}replays/main/"]
    set_work(is_exam=True)

    assert {student.get(url).status_code for url in urls} == {423}
    assert {student.post(url).status_code for url in ("/playground/", f"{own}share/")} == {423}
    assert [teacher.get(url).status_code for url in (own, theirs)] == [404, 200]

    later(days=2)
    assert {student.get(url).status_code for url in urls} == {200, 202}


def test_while_sitting_an_exam_no_other_page_runs_code(school, student, set_work):
    homework = set_work(school.code).assigned.get().get_absolute_url()
    exam = set_work(school.prediction, school.code, title="Final", is_exam=True)
    assert student.get(homework).status_code == 200

    student.post(exam.get_absolute_url(), {"code": exam.access_code})

    assert student.get(homework).status_code == 423
    assert "Running code is off" in post(student, exam.assigned.last(), {"run": "main"}).text
    assert student.get(graded(student, exam.assigned.first(), RIGHT).get_absolute_url()).status_code == 200


def test_an_exam_that_is_sat_on_another_day_is_open_only_then(school, student, set_work, later):
    exam, now = set_work(is_exam=True), timezone.now()
    times = {"opens_at": now + timedelta(days=2), "due_at": now + timedelta(days=3)}
    school.course.extensions.create(assignment=exam, student=school.student, **times)

    assert student.get("/playground/").status_code == 200
    assert "has not opened" in student.post(exam.get_absolute_url(), {"code": exam.access_code}).text
    later(days=2, hours=1)
    assert student.get("/playground/").status_code == 423
