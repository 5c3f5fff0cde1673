"""A site of the benchmark's own, on loopback, whose database the benchmark can read and fill."""

import io
import os
import secrets
import shlex
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from enum import StrEnum
from pathlib import Path

import django
from django.core.management import call_command
from django.db import connections

from benchmarks.usage import wait_until_idle
from tests.live_site import PROJECT, Site
from tests.servers import postgres, redis_server


class SetUp(StrEnum):
    CLASS = "PostgreSQL and Redis"
    DEFAULT = "Default"


@contextmanager
def installed(set_up: SetUp) -> Iterator[Path]:
    """Django reads its settings once, so call this in `measure.apart`. Whatever site the shell names is left alone."""
    for name in [name for name in os.environ if name.startswith("LOOPLAB_") and name != "LOOPLAB_NODE"]:
        del os.environ[name]
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="looplab-bench-")))
        os.environ |= {"LOOPLAB_DATA": str(folder / "data"), "DJANGO_SETTINGS_MODULE": "config.settings"}
        os.environ["LOOPLAB_SECRET_KEY"] = secrets.token_urlsafe(48)
        if set_up is SetUp.CLASS:
            os.environ["LOOPLAB_DATABASE_URL"] = stack.enter_context(postgres(fsync=True, log=subprocess.DEVNULL)).url
            os.environ["LOOPLAB_REDIS_URL"] = stack.enter_context(redis_server()).url
        django.setup()
        stack.callback(connections.close_all)
        call_command("migrate", verbosity=0)
        call_command("createcachetable", verbosity=0)
        yield folder


@contextmanager
def serving(folder: Path) -> Iterator[Site]:
    """`looplab serve`, with its default numbers of processes. Its log, which holds passwords, is not printed."""
    with redirect_stdout(io.StringIO()), Site(folder, LOOPLAB_WORKERS="").running() as site:
        wait_until_idle()
        yield site


@contextmanager
def workers(count: int, queue: str, app: str = "config.celery") -> Iterator[list[int]]:
    """Celery workers with one grading process each, as on so many hosts. Yields their ids, once they are ready."""
    command = [sys.executable, "-m", "celery", f"--app={app}", "--quiet", "--skip-checks", "worker", "--concurrency=1"]
    command += [f"--queues={queue}", "--without-gossip", "--without-mingle", "--without-heartbeat"]
    with ExitStack() as stack:
        silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        started = [stack.enter_context(subprocess.Popen(command, cwd=PROJECT, **silent)) for _ in range(count)]
        for each in started:
            stack.callback(each.terminate)
            stack.callback(each.send_signal, signal.SIGCONT)  # a benchmark may have frozen it
        wait_until_idle()
        if any(each.poll() is not None for each in started):
            raise RuntimeError(f"A worker did not start: {shlex.join(command)}")
        yield [each.pid for each in started]
