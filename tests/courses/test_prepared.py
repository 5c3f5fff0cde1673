from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import Q
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from courses.models import Enrolment, User
from courses.prepared import prepared

pytestmark = pytest.mark.django_db


@pytest.fixture
def people():
    now = timezone.now()
    names = {"ann": 3, "bo'b %s": 2, "cy": 1}
    return [User.objects.create(username=name, date_joined=now - timedelta(days=age)) for name, age in names.items()]


def some(ids, name, since, active):
    users = User.objects.filter(Q(pk__in=ids) | Q(username=name), is_active=active).order_by("pk")
    return users.filter(date_joined__gt=since) if since else users


def test_it_finds_what_the_query_would_for_every_argument(people):
    ids, fetch = [each.pk for each in people], prepared(some)
    found = set()

    for chosen in ([], ids[:1], ids[1:2], ids, [*ids, *range(-20, 0)]):
        for name in ("", "cy", "bo'b %s", "stand-in-1"):
            for since in (None, people[0].date_joined, people[1].date_joined):
                for active in (True, False):
                    rows = fetch(chosen, name, since, active)
                    assert rows == list(some(chosen, name, since, active))
                    found.add(tuple(rows))

    assert len(found) == 8


def test_an_id_that_no_row_can_have_finds_nothing():
    assert prepared(lambda pk: User.objects.filter(pk=pk))(2**70) == []


def test_it_builds_only_at_first_and_reads_the_database_every_time(people):
    built = []
    fetch = prepared(lambda pk: built.append(pk) or User.objects.filter(pk=pk).values_list("username", flat=True))
    assert fetch(people[0].pk) == ["ann"]
    built.clear()
    User.objects.filter(pk=people[0].pk).update(username="anna")

    assert (fetch(people[0].pk), fetch(people[2].pk), built) == (["anna"], ["cy"], [])


def test_related_rows_come_with_it_as_new_objects_of_the_right_types(school):
    fetch = prepared(lambda user: Enrolment.objects.filter(user=user).select_related("user", "course"))

    with CaptureQueriesContext(connection) as queries:
        (first,), (second,) = fetch(school.student.pk), fetch(school.student.pk)
        assert (first.user.date_joined, first.course.slug) == (school.student.date_joined, "js")

    assert len(queries) == 2
    assert first.user is not second.user


@pytest.mark.parametrize(
    "build",
    [
        lambda since: User.objects.filter(date_joined__gt=since - timedelta(days=1)),
        lambda since: User.objects.filter(date_joined__range=(since, timezone.now())),
    ],
)
def test_a_value_that_would_be_fixed_for_good_is_refused(build):
    with pytest.raises(TypeError, match="cannot be prepared"):
        prepared(build)(timezone.now())


@pytest.mark.django_db(transaction=True)
def test_threads_share_it_but_not_their_arguments(people):
    fetch = prepared(lambda pk: User.objects.filter(pk=pk))

    def only(user):
        try:
            return all(fetch(user.pk) == [user] for _ in range(50))
        finally:
            connection.close()

    assert fetch(people[0].pk)
    with ThreadPoolExecutor(3) as pool:
        assert all(pool.map(only, people))
