import pytest
from django.db import connection
from django.db.models import Q
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from courses import marking
from courses.assignments.standing import assigned_standings
from courses.models import Course, Mark, Role, Submission
from courses.models.immutable import ImmutableError
from tests.courses.samples import PARTS, UNDECIDABLE
from tests.courses.visiting import graded

ANSWER = {"predict:text": "slow", "configure:blank:env.MODE": "fast", "why:text": "<b>Because.</b>"}


@pytest.fixture
def written(school, student, assign):
    return graded(student, assign(school.add_exercise("parts", PARTS)), ANSWER)


def give(client, submission, part, score, comment=""):
    form = {f"{part}-score": score, f"{part}-comment": comment}
    return client.post(f"{submission.get_absolute_url()}marks/{part}/", form)


def test_a_written_part_waits_for_staff_who_see_it_beside_the_model_answer(student, assistant, written):
    assert (written.verdict.status, written.verdict.score, written.is_attempt) == ("needs-marking", 0.5, True)
    assert list(assistant.get("/courses/js/marking/").context["page"]) == [written]

    for_staff, for_student = (client.get(written.get_absolute_url()).text for client in (assistant, student))

    assert "&lt;b&gt;Because." in for_staff
    assert ("Model answer" in for_staff, "Save mark" in for_staff) == (True, True)
    assert ("Model answer" in for_student, "Save mark" in for_student) == (False, False)


def test_each_mark_adds_rows_and_the_newest_counts(school, student, assistant, written):
    give(assistant, written, "why", 10)
    give(assistant, written, "why", 50, "Say <why>.")

    assert [verdict.score for verdict in written.verdicts.order_by("pk")] == [0.5, 0.55, 0.75]
    assert Submission.objects.get().verdict.score == 0.75
    page = student.get(written.get_absolute_url()).text
    assert ("assistant marked this 50%" in page, "Say &lt;why&gt;." in page) == (True, True)
    assert not marking.waiting(school.course).exists()
    with pytest.raises(ImmutableError):
        Mark.objects.first().save()


@pytest.mark.parametrize("score", ["", "101", "-1", "nan", "good"])
def test_a_bad_mark_is_refused_and_the_comment_is_kept(assistant, written, score):
    response = give(assistant, written, "why", score, "A long comment")

    assert (response.status_code, "A long comment</textarea>" in response.text) == (422, True)
    assert not Mark.objects.exists()


def test_what_the_simulator_decided_cannot_be_marked(assistant, written):
    assert give(assistant, written, "predict", 0).status_code == 404


def test_an_undecided_answer_is_marked_and_still_costs_no_attempt(school, student, assistant, assign):
    assigned = assign(school.code, attempts=1)
    undecided = graded(student, assigned, UNDECIDABLE)

    give(assistant, undecided, "main", 40)

    [standing] = assigned_standings(school.student, Q(pk=assigned.pk))
    assert (standing.score, standing.attempts_left) == (0.4, 1)


def test_marking_leads_on_through_assignments_and_then_practice(school, student, assistant, assign):
    practice = graded(student, school.code, UNDECIDABLE)
    assigned = graded(student, assign(school.add_exercise("parts", PARTS)), ANSWER)
    assert list(marking.waiting(school.course)) == [assigned, practice]

    assert give(assistant, assigned, "why", 100).url == practice.get_absolute_url()
    assert give(assistant, practice, "main", 0).url == "/courses/js/marking/"


@pytest.mark.parametrize("name", ["marking", "history"])
def test_lists_use_the_rosters_names_in_a_constant_number_of_queries(school, assistant, signed_in, written, name):
    url, elsewhere = reverse(name, args=["js"]), Course.objects.create(slug="elsewhere")
    elsewhere.enrolments.create(user=school.student, role=Role.STUDENT, name="Another Name")
    school.course.enrolments.filter(user=school.student).update(name="Ada Sample")
    school.course.enrolments.filter(user=school.classmate).update(email="second@example.edu")
    with CaptureQueriesContext(connection) as queries:
        assistant.get(url)
    for_one = len(queries)
    graded(signed_in(school.classmate), written.variant.assigned, ANSWER)

    with CaptureQueriesContext(connection) as queries:
        page = assistant.get(url).text

    assert ("Ada Sample" in page, "second@example.edu" in page, "Another Name" in page) == (True, True, False)
    assert len(queries) == for_one


def test_a_dropped_student_leaves_the_queue_and_keeps_their_name_in_the_history(school, assistant, written):
    school.course.enrolments.filter(user=school.student).update(name="Ada Sample", dropped_at=timezone.now())

    assert not assistant.get("/courses/js/marking/").context["page"]
    assert "Ada Sample" in assistant.get(reverse("history", args=["js"])).text
    assert "Ada Sample" in assistant.get(written.get_absolute_url()).text
