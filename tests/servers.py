"""A Redis and a PostgreSQL of the tests' own, which they may stop and fill as they like."""

import os
import shutil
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


@contextmanager
def postgres_server():
    """Yields the URL of an empty database."""
    on_debian = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    initdb = Path(shutil.which("initdb") or on_debian or missing("PostgreSQL's initdb is not installed")).resolve()
    owner = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
    port = free_port()
    url = f"postgres://looplab@127.0.0.1:{port}/postgres"
    with tempfile.TemporaryDirectory(prefix="looplab-postgres-") as folder:
        if owner:
            shutil.chown(folder, owner)
        options = {"user": owner, "cwd": folder, "stdout": subprocess.DEVNULL}
        subprocess.run(
            [initdb, "-D", folder, "-U", "looplab", "-A", "trust", "-E", "UTF8", "-N"], check=True, **options
        )
        command = [initdb.with_name("postgres"), "-D", folder, "-h", "127.0.0.1", "-p", str(port), "-k", "", "-F"]
        with subprocess.Popen(command, **options) as server:
            try:
                wait_for(lambda: _accepts(url), "PostgreSQL")
                yield url
            finally:
                server.terminate()


def _accepts(url):
    try:
        psycopg.connect(url).close()
    except psycopg.OperationalError:
        return False
    return True
