import json
import os
import sqlite3
from contextlib import closing
from uuid import uuid4

import pytest

from tests.live_site import SOLUTION, Site

#: Every row of every table, and then the id that a new row gets.
CONTENTS = """
import hashlib, json
from django.db import connection
cursor = connection.cursor()
tables = {name: sorted(map(repr, cursor.execute(f'SELECT * FROM "{name}"').fetchall()))
          for name in connection.introspection.table_names()}
print(json.dumps({name: [len(rows), hashlib.sha256(repr(rows).encode()).hexdigest()] for name, rows in tables.items()}
                 | {'next id': User.objects.create(username='new').pk}))
"""


def site_in(folder, **variables):
    folder.mkdir()
    return Site(folder, **variables)


@pytest.fixture(params=["SQLite", "PostgreSQL"])
def sites(request, tmp_path):
    """A site with a graded answer, and an empty one."""
    if request.param == "SQLite":
        with site_in(tmp_path / "old").running() as old:
            student = old.visitor()
            student.verdict(student.submit_code(f"{SOLUTION}// 🎉 '\\"))
            yield old, site_in(tmp_path / "new")
        return
    hosts, name = request.getfixturevalue("hosts"), f"restored_{uuid4().hex}"
    student = hosts.student()
    student.verdict(student.submit_code(f"{SOLUTION}// 🎉 '\\"))
    hosts.database.sql(f"CREATE DATABASE {name}")
    variables = hosts.variables | {"PATH": f"{hosts.database.programs}:{os.environ['PATH']}"}
    empty = f"{hosts.database.url.rpartition('/')[0]}/{name}"
    yield (
        site_in(tmp_path / "old", **variables),
        site_in(tmp_path / "new", **variables | {"LOOPLAB_DATABASE_URL": empty}),
    )


def refusal(site, *arguments):
    done = site.run("manage", *arguments)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


def test_a_backup_of_a_running_site_restores_whole_and_only_into_an_empty_database(sites, tmp_path):
    old, new = sites
    backup, cut = tmp_path / "a backup?", tmp_path / "cut"
    assert old.run("manage", "backup", backup).returncode == 0
    cut.write_bytes(backup.read_bytes()[: backup.stat().st_size * 3 // 4])

    assert refusal(new, "restore", cut)
    assert new.run("manage", "restore", backup).returncode == 0
    restored = json.loads(new.python(CONTENTS))

    assert restored == json.loads(old.python(CONTENTS))
    assert restored["courses_verdict"][0] > 0
    assert backup.stat().st_mode & 0o777 == 0o600
    assert "not empty" in refusal(new, "restore", backup)


def test_what_cannot_be_backed_up_or_restored_is_refused_with_the_reason(tmp_path):
    site, dump, foreign = site_in(tmp_path / "site"), tmp_path / "dump", tmp_path / "foreign"
    dump.write_bytes(b"PGDMP")
    with closing(sqlite3.connect(foreign)) as database:
        database.execute("CREATE TABLE other (a)")

    assert "exists already" in refusal(site, "backup", dump)
    assert "holds no site" in refusal(site, "backup", tmp_path / "new")
    assert "backup of PostgreSQL, and this site uses SQLite" in refusal(site, "restore", dump)
    assert "not a backup of Looplab" in refusal(site, "restore", foreign)
    assert dump.read_bytes() == b"PGDMP"
