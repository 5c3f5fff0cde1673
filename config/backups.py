"""Copies the database to one file while the site runs, and back. Neither direction overwrites anything."""

import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

from django.core.management import CommandError
from django.db import connection
from psycopg.conninfo import make_conninfo

#: How each database's backups begin.
_SIGNATURES = {"SQLite": b"SQLite format 3\0", "PostgreSQL": b"PGDMP"}
_OUR_TABLE = "courses_submission"
_NOT_OURS = "{} is not a backup of Looplab."


def back_up(target: Path) -> None:
    """The file appears only once it is whole, and only its owner can read it."""
    if os.path.lexists(target):
        raise CommandError(f"{target} exists already. Choose another name.")
    if _OUR_TABLE not in connection.introspection.table_names():
        raise CommandError("This database holds no site. Are the LOOPLAB_ variables the same as the site's?")
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".looplab-backup-") as folder:
            draft = Path(folder, "draft").absolute()
            draft.touch(mode=0o600)
            if connection.vendor == "sqlite":
                connection.cursor().execute("VACUUM INTO %s", [str(draft)])
            else:
                _postgres("pg_dump", "--format=custom", f"--file={draft}")
            with draft.open("rb") as written:
                os.fsync(written.fileno())
            draft.rename(target)
    except OSError as error:
        raise CommandError(f"Cannot write {target}: {error.strerror}.") from None


def restore(source: Path) -> None:
    """All of it or nothing."""
    _check_kind(source)
    if connection.introspection.table_names():
        raise CommandError(
            "This database is not empty, so nothing was restored. "
            "Name a new LOOPLAB_DATA, or a new database in LOOPLAB_DATABASE_URL, and restore before the first start."
        )
    if connection.vendor == "sqlite":
        _restore_sqlite(source)
    elif f" {_OUR_TABLE} " in _postgres("pg_restore", "--list", str(source.absolute())):
        _postgres("pg_restore", "--single-transaction", "--no-owner", "--no-privileges", str(source.absolute()))
    else:
        raise CommandError(_NOT_OURS.format(source))


def _check_kind(source: Path) -> None:
    try:
        with source.open("rb") as file:
            start = file.read(16)
    except OSError as error:
        raise CommandError(f"Cannot read {source}: {error.strerror}.") from None
    kind = next((name for name, signature in _SIGNATURES.items() if start.startswith(signature)), None)
    if not kind:
        raise CommandError(_NOT_OURS.format(source))
    if kind != connection.display_name:
        raise CommandError(f"{source} is a backup of {kind}, and this site uses {connection.display_name}.")


def _restore_sqlite(source: Path) -> None:
    try:
        with closing(sqlite3.connect(f"{source.absolute().as_uri()}?mode=ro", uri=True)) as backup:
            if backup.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                raise CommandError(f"{source} is damaged.")
            if not backup.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [_OUR_TABLE]).fetchone():
                raise CommandError(_NOT_OURS.format(source))
            backup.backup(connection.connection)
    except sqlite3.Error as error:
        raise CommandError(f"Cannot restore {source}: {error}.") from None


def _postgres(program: str, *arguments: str) -> str:
    """The password goes in the environment, where other users of the host cannot read it."""
    if not shutil.which(program):
        raise CommandError(f"`{program}` was not found. Install PostgreSQL's client (Debian: postgresql-client).")
    address = {
        name: value for name, value in connection.get_connection_params().items() if isinstance(value, str | int)
    }
    env = dict(os.environ)
    if password := address.pop("password", None):
        env["PGPASSWORD"] = str(password)
    command = [program, "--no-password", f"--dbname={make_conninfo('', **address)}", *arguments]
    done = subprocess.run(command, env=env, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        raise CommandError(done.stderr.strip() or f"`{program}` stopped with status {done.returncode}.")
    return done.stdout
