import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from courses.models import Course, Role, User
from tests.courses import samples
from tests.courses.api.calling import get, with_token
from tests.courses.visiting import grade

LISTS = ["/courses", *(f"/courses/js/{name}" for name in ("exercises", "assignments", "grades", "submissions"))]


@pytest.mark.parametrize(("role", "paths"), [("student", LISTS), ("instructor", [*LISTS, "/courses/js/gradebook"])])
def test_a_longer_list_takes_no_more_queries(school, assign, predict, role, paths):
    reader = getattr(school, role)
    api = with_token(reader)

    def grow(number):
        Course.objects.create(slug=f"c{number}").enrolments.create(user=reader, role=Role.STUDENT)
        newcomer, section = User.objects.create(username=f"s{number}"), school.course.sections.create(name=number)
        school.course.enrolments.create(user=newcomer, role=Role.STUDENT, section=section)
        assign(school.add_exercise(f"e{number}", samples.PREDICTION), title=f"Extra {number}")
        assigned = assign(title=f"Week {number}")
        for user in (newcomer, school.student):
            grade(predict(user=user, assigned=assigned))

    def measure(path):
        get(api, path)
        with CaptureQueriesContext(connection) as queries:
            return len(get(api, path)["items"]), len(queries)

    grow(0)
    before = [measure(path) for path in paths]
    grow(1), grow(2)

    for path, (items, queries) in zip(paths, before, strict=True):
        now_items, now_queries = measure(path)
        assert (path, now_items > items, now_queries) == (path, True, queries)


def test_submissions_are_paged_and_filtered(school, api, assign, predict):
    ids = [predict(str(number)).pk for number in range(4)]
    predict(user=school.classmate)
    assigned = predict(assigned=assign()).pk

    def listed(query):
        page = get(api, f"/courses/js/submissions?{query}")
        return page["count"], [item["id"] for item in page["items"]]

    assert listed("limit=2&offset=1") == (5, [ids[3], ids[2]])
    assert listed("offset=5") == (5, [])
    assert listed("assignment=week-1") == (1, [assigned])
    assert listed("exercise=defer") == (0, [])
