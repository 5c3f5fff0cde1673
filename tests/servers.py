"""A Redis and a PostgreSQL of the tests' own, which they may stop and fill as they like."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg

from tests.prerequisites import missing


def wait_for(condition, what, seconds=90):
    """The first true value of `condition()`. The limit only ends a hang; it is no claim about speed."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.05)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Redis:
    def __init__(self):
        self._program = shutil.which("redis-server") or missing("redis-server is not installed")
        self._port = free_port()
        self.url = f"redis://127.0.0.1:{self._port}/0"

    def start(self):
        command = [self._program, "--bind", "127.0.0.1", "--port", str(self._port), "--save", ""]
        self._process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_for(lambda: is_listening(self._port), "Redis")

    def stop(self):
        self._process.kill()
        self._process.wait()


@contextmanager
def redis_server():
    redis = Redis()
    redis.start()
    try:
        yield redis
    finally:
        redis.stop()


class Postgres:
    """`disk` is a `SmallDisk` that has been mounted on the folder."""

    def __init__(self, folder, fsync=False, disk=None, log=None):
        on_debian = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
        initdb = Path(shutil.which("initdb") or on_debian or missing("PostgreSQL's initdb is not installed")).resolve()
        self.folder, self.programs, self._port = folder, initdb.parent, free_port()
        self.url = f"postgres://looplab@127.0.0.1:{self._port}/postgres"
        # PostgreSQL refuses to run as root.
        owner = "nobody" if os.geteuid() == 0 and not disk else None
        if owner:
            shutil.chown(folder, owner)
        prefix = disk.entrance if disk else []
        self._options = {"user": owner, "cwd": "/", "stdout": subprocess.DEVNULL, "stderr": log}
        self._command = [*prefix, self.programs / "postgres", "-D", folder, "-h", "127.0.0.1", "-p", str(self._port)]
        self._command += ["-k", "", "-c", f"fsync={fsync}"]
        command = [*prefix, initdb, "-D", folder, "-U", "looplab", "-A", "trust", "-E", "UTF8", "-N"]
        subprocess.run(command, check=True, **self._options)

    def start(self):
        self._process = subprocess.Popen(self._command, **self._options)
        wait_for(lambda: _accepts(self.url), "PostgreSQL")

    def stop(self):
        """As in a crash: connections are cut, and the next start has to recover."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait()

    def sql(self, query, *parameters):
        with psycopg.connect(self.url, autocommit=True) as connection:
            cursor = connection.execute(query, parameters or None)
            return cursor.fetchall() if cursor.description else None


@contextmanager
def postgres(fsync=False, disk=None, log=None):
    with tempfile.TemporaryDirectory(prefix="looplab-postgres-") as folder:
        if disk:
            disk.mount(folder, megabytes=150)
        server = Postgres(folder, fsync, disk, log)
        server.start()
        try:
            yield server
        finally:
            server.stop()


@contextmanager
def postgres_server(fsync=False):
    """Yields the URL of an empty database."""
    with postgres(fsync) as server:
        yield server.url


def _accepts(url):
    try:
        psycopg.connect(url).close()
    except psycopg.OperationalError:
        return False
    return True
