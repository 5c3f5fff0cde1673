import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

import grader
from courses import grading, marking, submitting, variants
from courses.authoring import drafting
from courses.lessons.units import units
from courses.models import Submission
from tests.courses.api.calling import with_token

OK, MOVED, HIDDEN, SIGN_IN = 200, 302, 404, "sign in"
CREATED, PENDING, NO_TOKEN, POST_ONLY, REFUSED = 201, 202, 401, 405, 422

ROLES = ("anonymous", "outsider", "classmate", "student", "instructor")
AUTHORING = [
    "authoring",
    *(f"authoring_{page}" for page in ["new", "library", "original", "export", "upload", "import"]),
]
AUTHORING += [f"authoring_{page}" for page in ["form", "files", "history", "version", "save", "check"]]
AUTHORING_POSTS = ["authoring_publish", "authoring_retire", "authoring_delete"]
ASSIGNING = ["schedule", "new_assignment", "assignment_details", "edit_assignment", "extensions", "copy_course"]
ASSIGNING_POSTS = ["renew_code", "delete_assignment", "revoke_extension", "view_as", "archive"]
API_FOR_MEMBERS = [f"api:{name}" for name in ["exercises", "exercise", "assignments", "assignment", "assigned"]]
API_FOR_MEMBERS += ["api:start", "api:submissions", "api:grades"]
# The submission is the student's. The outsider teaches another course.
TABLE = {
    "account_login": (OK, MOVED, MOVED, MOVED, MOVED),
    "account_logout": (SIGN_IN, OK, OK, OK, OK),
    "account_change_password": (SIGN_IN, OK, OK, OK, OK),
    "account_set_password": (SIGN_IN, MOVED, MOVED, MOVED, MOVED),
    "sign_in_link": (SIGN_IN, SIGN_IN, SIGN_IN, MOVED, SIGN_IN),
    "account_inactive": (OK, OK, OK, OK, OK),
    "home": (SIGN_IN, MOVED, MOVED, MOVED, MOVED),
    "course": (SIGN_IN, HIDDEN, OK, OK, OK),
    "history": (SIGN_IN, HIDDEN, OK, OK, OK),
    "exercise": (SIGN_IN, HIDDEN, OK, OK, OK),
    "exercises": (SIGN_IN, HIDDEN, OK, OK, OK),
    "lesson": (SIGN_IN, HIDDEN, OK, OK, OK),
    "lesson_example": (SIGN_IN, HIDDEN, OK, OK, OK),
    "another": (SIGN_IN, HIDDEN, MOVED, MOVED, MOVED),
    "give_up": (SIGN_IN, HIDDEN, HIDDEN, MOVED, HIDDEN),
    "assignment": (SIGN_IN, HIDDEN, OK, OK, OK),
    "assigned": (SIGN_IN, HIDDEN, OK, OK, OK),
    "trial": (SIGN_IN, HIDDEN, HIDDEN, OK, HIDDEN),
    "marking": (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, OK),
    "mark": (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, REFUSED),
    "replay": (SIGN_IN, HIDDEN, HIDDEN, OK, OK),
    "submission": (SIGN_IN, HIDDEN, HIDDEN, OK, OK),
    "result": (SIGN_IN, HIDDEN, HIDDEN, OK, OK),
    "gradebook": (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, OK),
    "grade_exports": (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, OK),
    "grade_export": (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, OK),
    "grade_column": (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, OK),
    "grade": (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, OK),
    "disputes": (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, OK),
    "dispute": (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, OK),
    "submission_program": (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, OK),
    "regrades": (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, OK),
    "regrade": (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, OK),
    "insight": (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, OK),
    "insight_misconceptions": (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, OK),
    "insight_stuck": (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, OK),
    "insight_exercise": (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, OK),
    "report": (SIGN_IN, HIDDEN, HIDDEN, OK, HIDDEN),
    "new_course": (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, HIDDEN),
    "course_settings": (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, OK),
    "section": (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, MOVED),
    "staff": (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, OK),
    "roster": (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, OK),
    "roster_download": (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, OK),
    "roster_links": (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, OK),
    "roster_mail": (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, MOVED),
    "roster_admission": (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, MOVED),
    "roster_import": (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, OK),
    "person": (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, OK),
    "person_mail": (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, HIDDEN),  # the student has joined
    "person_act": (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, MOVED),
    "person_erase": (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, MOVED),
    "person_data": (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, OK),
    "join": (OK, OK, OK, OK, OK),
    "join_link": (HIDDEN, HIDDEN, HIDDEN, HIDDEN, HIDDEN),
    "invitation": (HIDDEN, HIDDEN, HIDDEN, HIDDEN, HIDDEN),
    **dict.fromkeys(AUTHORING, (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, OK)),
    **dict.fromkeys(AUTHORING_POSTS, (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, MOVED)),
    **dict.fromkeys(ASSIGNING, (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, OK)),
    **dict.fromkeys(ASSIGNING_POSTS, (SIGN_IN, HIDDEN, HIDDEN, HIDDEN, MOVED)),
    "stop_viewing": (SIGN_IN, MOVED, MOVED, MOVED, MOVED),
    "playground": (SIGN_IN, OK, OK, OK, OK),
    "playground_run": (SIGN_IN, HIDDEN, HIDDEN, OK, HIDDEN),
    "playground_result": (SIGN_IN, HIDDEN, HIDDEN, PENDING, HIDDEN),
    "playground_share": (SIGN_IN, POST_ONLY, POST_ONLY, POST_ONLY, POST_ONLY),
    "tokens": (SIGN_IN, OK, OK, OK, OK),
    "revoke_token": (SIGN_IN, HIDDEN, HIDDEN, MOVED, HIDDEN),
    # Each role brings its token.
    "api:openapi-json": (OK, OK, OK, OK, OK),
    "api:api-root": (NO_TOKEN, HIDDEN, HIDDEN, HIDDEN, HIDDEN),
    "api:courses": (NO_TOKEN, OK, OK, OK, OK),
    **dict.fromkeys(API_FOR_MEMBERS, (NO_TOKEN, HIDDEN, OK, OK, OK)),
    "api:hint": (NO_TOKEN, HIDDEN, HIDDEN, OK, HIDDEN),
    "api:submit": (NO_TOKEN, HIDDEN, HIDDEN, CREATED, HIDDEN),
    "api:submission": (NO_TOKEN, HIDDEN, HIDDEN, OK, OK),
    "api:answer": (NO_TOKEN, HIDDEN, HIDDEN, OK, OK),
    "api:trace": (NO_TOKEN, HIDDEN, HIDDEN, PENDING, PENDING),
    "api:gradebook": (NO_TOKEN, HIDDEN, HIDDEN, HIDDEN, OK),
}
#: These are sent an empty form. The rest are fetched.
POSTED = {"another", "give_up", "mark"}
POSTED |= {"section", "roster_mail", "roster_admission", "person_mail", "person_act", "person_erase"}
POSTED |= set(AUTHORING_POSTS)
POSTED |= {*ASSIGNING_POSTS, "stop_viewing", "revoke_token"}
#: And these are sent JSON.
BODIES = {"api:start": {}, "api:hint": {}, "api:submit": {"answer": {"main": {"files": {"main.js": ""}}}}}


def patterns(resolver, prefix=""):
    """Each with its whole name."""
    for entry in resolver.url_patterns:
        if isinstance(entry, URLResolver):
            yield from patterns(entry, f"{entry.namespace}:" if entry.namespace else prefix)
        else:
            yield f"{prefix}{entry.name}", entry


def visit(client, name, url):
    if name in BODIES:
        return client.post(url, BODIES[name], content_type="application/json")
    return client.post(url) if name in POSTED else client.get(url)


def outcome(response):
    return SIGN_IN if response.get("Location", "").startswith(reverse("account_login")) else response.status_code


def test_every_url_is_in_the_table():
    assert sorted(name for name, _ in patterns(get_resolver())) == sorted(TABLE)


@pytest.fixture
def students_work(school, assign):
    """A wrong answer that staff have marked, a trial, and an assignment that is past, by the names in URLs."""
    answer = grader.Answer({"main": grader.PartAnswer(files={"main.js": "console.log('by hand')"})})
    submission = submitting.submit(variants.current(school.student, school.code.current), answer)
    grading.grade(submission.pk)
    marking.mark(submission, school.instructor, "main", 0)
    assignment = assign().assignment
    school.course.assignments.update(due_at=submission.submitted_at)
    trial = submission.variant.trials.create(part="main", answer={})
    ids = {"pk": submission.pk, "variant": submission.variant_id, "trial": trial.pk}
    regrade = school.code.current.regrades.create(author=school.instructor)
    ids |= {"dispute": submission.disputes.create(message="Why?").pk, "regrade": regrade.pk, "form": "canvas"}
    return ids | {"part": "main", "assignment": assignment.slug}


@pytest.mark.parametrize("name", TABLE)
def test_each_role_gets_what_the_table_says(name, school, students_work, signed_in, settings):
    settings.SENDS_MAIL = True
    values = {"course": school.course.slug, "slug": school.prediction.slug, **students_work}
    values |= {"user_id": school.student.pk, "token": "used-up"}
    values |= {"person": school.student.enrolments.get().pk, "key": "replaced"}
    values["run"] = school.student.playground_runs.create(experiment='{"setups": [{"files": []}]}').pk
    values |= {"save": drafting.draft_of(school.prediction).pk, "upload": school.course.imports.create().pk}
    values |= {"number": 1, "original": "two-queues"}
    values |= {"unit": "queues", "example": units()["queues"].examples[0].slug}
    school.course.exercises.filter(pk=school.code.pk).update(unit="queues", slug="two-queues")
    values["extension"] = school.course.extensions.create(student=school.student).pk
    values |= {"submission": values["pk"], "own_token": school.student.tokens.create(digest="0").pk}
    parameters = dict(patterns(get_resolver()))[name].pattern.converters
    url = reverse(name, kwargs={key: values[key] for key in parameters})

    client_of = with_token if name.startswith("api:") else signed_in
    clients = [Client(), *(client_of(getattr(school, role)) for role in ROLES[1:])]

    responses = [visit(client, name, url) for client in clients]

    assert tuple(map(outcome, responses)) == TABLE[name]


def test_only_members_can_submit(school, signed_in):
    url, form = school.prediction.get_absolute_url(), {"variant": 1, "main:text": "sync"}

    assert outcome(Client().post(url, form)) == SIGN_IN
    assert outcome(signed_in(school.outsider).post(url, form)) == HIDDEN
    assert not Submission.objects.exists()


def test_a_submission_needs_the_forms_token(school):
    client = Client(enforce_csrf_checks=True)
    client.force_login(school.student)

    response = client.post(school.prediction.get_absolute_url(), {"variant": 1, "main:text": "sync"})

    assert response.status_code == 403
    assert "That form has expired" in response.text


def test_an_exercise_cannot_be_reached_through_another_course(school, signed_in):
    assert signed_in(school.outsider).get(reverse("exercise", args=["other", "order"])).status_code == HIDDEN


def test_a_student_who_left_the_course_no_longer_sees_it(school, student, predict):
    submission = predict()
    school.student.enrolments.all().delete()

    assert student.get(submission.get_absolute_url()).status_code == HIDDEN
    assert "not in a course yet" in student.get("/").text


def test_pages_allow_no_inline_or_foreign_script(school, student):
    policy = student.get(school.code.get_absolute_url())["Content-Security-Policy"]

    assert {"default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"} <= set(policy.split("; "))
    assert "unsafe" not in policy
