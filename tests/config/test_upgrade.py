"""Each file in tests/releases is a database as that release left it: one student's answers to every exercise."""

import gzip
import sqlite3
from contextlib import closing

import pytest

from tests.live_site import PROJECT, Site

KEPT = ("exerciseversion", "assignment", "assignedexercise", "variant", "submission", "verdict")
USE_EVERYTHING = """
from django.test import Client
import grader

client = Client(SERVER_NAME="localhost")
client.force_login(User.objects.get(username="student"))
for row in Submission.objects.all():
    assert {client.get(each.get_absolute_url()).status_code for each in (row, row.variant)} == {200}, row
    again = grader.grade(row.variant.instance, grader.Answer.from_json(row.answer))
    assert (again.status, again.score) == (row.verdict.status, row.verdict.score), (row.version, again)
print(Variant.objects.count(), Exercise.objects.exclude(current=None).count())
"""


def rows(database, table, columns="*"):
    found = database.execute(f"SELECT {columns} FROM courses_{table}")
    return ", ".join(column[0] for column in found.description), set(found)


@pytest.mark.parametrize("dump", sorted(PROJECT.glob("tests/releases/*.sql.gz")), ids=lambda path: path.name)
def test_an_earlier_releases_data_opens_whole_and_its_running_assignment_is_unchanged(dump, tmp_path):
    (tmp_path / "data").mkdir()
    site = Site(tmp_path)
    with closing(sqlite3.connect(tmp_path / "data/looplab.sqlite3")) as database:
        database.executescript(gzip.decompress(dump.read_bytes()).decode())
        before = {table: rows(database, table) for table in KEPT}

        assert site.run("manage", "prepare").returncode == 0

        for table, (columns, kept) in before.items():
            assert kept
            assert kept <= rows(database, table, columns)[1]
    variants, exercises = map(int, site.python(USE_EVERYTHING).split())
    assert variants == len(before["variant"][1])
    assert exercises >= 72
