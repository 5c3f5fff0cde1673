"""Keeps a set of processes running until it is told to stop, then leaves none behind."""

import logging
import os
import signal
import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

from celery.platforms import set_pdeathsig

logger = logging.getLogger(__name__)

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
GRACE_SECONDS = 5
#: A service that dies as soon as it starts is not started more often than this.
RESTART_SECONDS = 3


@dataclass
class Service:
    name: str
    command: Sequence[str]
    cwd: Path
    env: Mapping[str, str]
    shared_files: Sequence[int] = ()
    _process: subprocess.Popen[bytes] = field(init=False)
    _started: float = field(init=False)

    def start(self) -> None:
        self._started = time.monotonic()
        self._process = subprocess.Popen(
            self.command,
            cwd=self.cwd,
            env=self.env,
            pass_fds=self.shared_files,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,  # banners; logs go to stderr
            # A group can be ended as one, and Ctrl-C does not reach it. Not a session: Linux may share the CPU
            # equally between those, however nice the playground's worker is.
            process_group=0,
            preexec_fn=lambda: set_pdeathsig("SIGTERM"),  # on Linux, ends it even if we are killed outright
        )

    def replace_this_process(self) -> NoReturn:
        for descriptor in self.shared_files:
            os.set_inheritable(descriptor, True)
        os.chdir(self.cwd)
        os.execve(self.command[0], list(self.command), self.env)

    def restart_if_dead(self) -> None:
        if self._process.poll() is not None and time.monotonic() - self._started > RESTART_SECONDS:
            logger.warning("The %s stopped with status %s. Starting it again.", self.name, self._process.returncode)
            self._kill_group()
            self.start()

    def ask_to_stop(self) -> None:
        self._process.terminate()

    def stop_by(self, deadline: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(deadline - time.monotonic())
        self._kill_group()
        self._process.wait()

    def _kill_group(self) -> None:
        with suppress(ProcessLookupError, PermissionError):  # macOS refuses a group that holds only zombies
            os.killpg(self._process.pid, signal.SIGKILL)


def supervise(services: Sequence[Service]) -> None:
    received: list[int] = []
    for number in STOP_SIGNALS:
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # respects nohup
            signal.signal(number, lambda number, _frame: received.append(number))
    running: list[Service] = []
    try:
        for service in services:
            service.start()
            running.append(service)
        while not received:
            for service in running:
                service.restart_if_dead()
            time.sleep(0.2)
    finally:
        for service in running:
            service.ask_to_stop()
        deadline = time.monotonic() + GRACE_SECONDS
        for service in running:
            service.stop_by(deadline)
