"""Plays a program's simulated clients against the same program on real Node, over loopback."""

import os
import signal
import subprocess
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.node_process import TIMEOUT_SECONDS, laid_out
from simulator.clients import KEPT_BODY
from simulator.program import Program
from simulator.requests import Request
from simulator.results import Run
from simulator.spans import exchanges

_PRELOAD = Path(__file__).with_name("report_ports.cjs")
#: How long a server that stays up is given to finish printing, after its last answer.
_SETTLING_SECONDS = 3

#: The status, the start of the body and its whole size; None for a request that gets no answer.
Reply = tuple[int, str, int] | None


@dataclass(frozen=True)
class Served:
    """All that can be seen of a server from outside."""

    stdout: str
    replies: tuple[Reply, ...]

    @classmethod
    def in_run(cls, program: Program, run: Run) -> "Served":
        answered = (each.response for each in exchanges(run.trace) if each.response)
        replies = {each.request: (each.status, each.body, each.size) for each in answered}
        return cls(run.stdout, tuple(map(replies.get, range(len(program.requests)))))


def serve_on_node(node: Path, program: Program, expected: Served) -> tuple[Served, str]:
    """What Node did, and its stderr. A server never says that it is done, so it is given the time to do `expected`."""
    with laid_out(program) as (entry, folder, env), TemporaryDirectory(prefix="looplab-") as scratch:
        ports, stdout, stderr = (Path(scratch, name) for name in ("ports", "stdout", "stderr"))
        ports.touch()
        with stdout.open("w") as out, stderr.open("w") as err, ThreadPoolExecutor(len(program.requests)) as readers:
            server = subprocess.Popen(
                [node, "--require", _PRELOAD, entry],
                cwd=folder,
                env={**env, "LOOPLAB_PORTS": str(ports)},
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=err,
                start_new_session=True,  # so that a cluster's workers end with it
            )
            try:
                sent = _send_all(program, server, ports, readers)
                due = [future for index, future in sent.items() if expected.replies[index]]
                _wait(lambda: all(future.done() for future in due), TIMEOUT_SECONDS)
                size = len(expected.stdout.encode())
                _wait(lambda: stdout.stat().st_size >= size or server.poll() is not None, _SETTLING_SECONDS)
                replies = {index: future.result() for index, future in sent.items() if future.done()}
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(server.pid, signal.SIGKILL)
                server.wait()
        printed, errors = (path.read_text(encoding="utf-8", errors="replace") for path in (stdout, stderr))
        return Served(printed, tuple(map(replies.get, range(len(program.requests))))), errors


def _send_all(
    program: Program, server: subprocess.Popen[bytes], ports: Path, readers: ThreadPoolExecutor
) -> dict[int, Future[Reply]]:
    """From one thread, so that the requests arrive in their order however busy the machine is."""
    _wait(lambda: ports.read_text().endswith("\n") or server.poll() is not None, TIMEOUT_SECONDS)
    start, sent = time.monotonic(), {}
    for index, request in sorted(enumerate(program.requests), key=lambda each: each[1].at_ms):
        time.sleep(max(0, start + request.at_ms / 1000 - time.monotonic()))
        # Only to a port that the program has opened: another could be anybody's.
        opened = [int(port) for port in ports.read_text().split() if port.isdecimal()]
        if port := next((port for port in opened if request.port in (None, port)), None):
            connection = HTTPConnection("localhost", port, timeout=TIMEOUT_SECONDS)
            with suppress(OSError):
                connection.request(request.method, request.path, request.body.encode() or None, dict(request.headers))
                sent[index] = readers.submit(_read, connection, request)
    return sent


def _read(connection: HTTPConnection, request: Request) -> Reply:
    try:
        response, start, size = connection.getresponse(), b"", 0
        while piece := response.read(KEPT_BODY):
            start, size = start or piece, size + len(piece)
            time.sleep(len(piece) / request.bytes_per_second if request.bytes_per_second else 0)
        return response.status, start.decode(errors="replace"), size
    except (OSError, HTTPException):
        return None
    finally:
        connection.close()


def _wait(has_happened: Callable[[], bool], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while not has_happened() and time.monotonic() < deadline:
        time.sleep(0.002)
