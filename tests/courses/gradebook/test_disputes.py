import io
import shlex
import subprocess
from zipfile import ZipFile

import pytest
from django.urls import reverse

from courses.disputes import reporting
from courses.models import Dispute, Reply, User

WRONG = "tick\nsync"


@pytest.fixture
def week(assign):
    return assign(attempts=None)


@pytest.fixture
def dispute(week, hand_in):
    return reporting.report(hand_in(week, WRONG), "My Node printed <this>")


def settle(client, dispute, remedy, **more):
    url = reverse("dispute", args=["js", dispute.pk])
    return client.post(url, {"remedy": remedy, "text": "Thank <you>", **more}, follow=True)


def test_a_student_reports_from_a_verdict_and_reads_the_reply_there(student, assistant, week, hand_in):
    submission = hand_in(week, WRONG)
    url = reverse("report", args=[submission.pk])
    assert url in student.get(submission.get_absolute_url()).text

    for _ in "double click":
        student.post(url, {"message": "My Node printed <this>"})
    assert "My Node printed &lt;this&gt;" in assistant.get(reverse("disputes", args=["js"])).text
    settle(assistant, Dispute.objects.get(), "reply")

    assert "Thank &lt;you&gt;" in student.get(submission.get_absolute_url()).text
    assert "Answered" in student.get(reverse("course", args=["js"])).text


def test_one_report_too_many_is_refused_and_keeps_its_text(student, dispute, monkeypatch):
    monkeypatch.setattr(reporting, "MAX_OPEN", 1)

    page = student.post(reverse("report", args=[dispute.submission_id]), {"message": "And another"}).text

    assert "wait for a reply" in page
    assert "And another" in page
    assert Dispute.objects.count() == 1


def test_the_downloaded_program_runs_the_students_code_in_real_node(school, teacher, hand_in, node24, tmp_path):
    submission = hand_in(None, {"main": {"files": {"main.js": "console.log('mine');"}}}, exercise=school.code)

    ZipFile(io.BytesIO(teacher.get(reverse("submission_program", args=[submission.pk])).content)).extractall(tmp_path)

    command = (tmp_path / "README.txt").read_text().splitlines()[-1].replace(" node ", f" {shlex.quote(node24)} ")
    assert subprocess.check_output(command, shell=True, cwd=tmp_path, text=True) == "mine\n"


def test_an_override_from_a_dispute_is_for_that_student_alone(school, assistant, dispute, week, hand_in, grade_of):
    theirs = hand_in(week, WRONG, school.classmate)

    assert "Give the score." in settle(assistant, dispute, "override").text
    settle(assistant, dispute, "override", score=75)

    assert (grade_of(week).score, grade_of(week, school.classmate).score) == (0.75, theirs.verdict.score)
    assert Reply.objects.get().outcome == "The score for this exercise was set to 75%."


def test_an_accepted_answer_is_right_for_everyone_before_and_after(school, teacher, dispute, week, hand_in, grade_of):
    alike, unlike = hand_in(week, " tick\n\nsync\n", school.classmate), hand_in(None, "tick", school.instructor)
    latecomer = User.objects.create(username="latecomer")
    school.course.enrolments.create(user=latecomer, role="student")

    assert "2 submissions got a new verdict" in settle(teacher, dispute, "accept:main").text

    assert [each.status for each in alike.verdicts.order_by("pk")] == ["wrong", "correct"]
    assert unlike.verdicts.count() == 1
    assert grade_of(week).score == 1
    assert hand_in(week, WRONG, latecomer).verdict.score == 1

    settle(teacher, dispute, "withdraw:main")
    assert hand_in(None, WRONG, school.instructor).verdict.status == "wrong"


def test_the_same_words_are_not_accepted_for_another_program(school, teacher, dispute, hand_in, republish):
    settle(teacher, dispute, "accept:main")
    republish(school.prediction, {"main.js": 'console.log("sync");\nconsole.log("tick");\n'})

    assert hand_in(None, WRONG, school.instructor).verdict.status == "wrong"


def test_a_void_exercise_counts_for_nobody(school, teacher, dispute, week, grade_of):
    settle(teacher, dispute, "void")

    assert grade_of(week).terms.is_excused
    assert grade_of(week, school.classmate).terms.is_excused


@pytest.mark.parametrize("remedy", ["accept:main", "void"])
def test_an_assistant_cannot_decide_for_the_whole_class(assistant, dispute, remedy):
    assert "Select a valid choice." in settle(assistant, dispute, remedy).text
    assert not Reply.objects.exists()


def test_a_dispute_cannot_be_reached_through_another_course(school, signed_in, dispute):
    assert signed_in(school.outsider).get(reverse("dispute", args=["other", dispute.pk])).status_code == 404
