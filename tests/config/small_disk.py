"""Disks that really fill up: tmpfs mounts in a namespace of their own, which needs no root and leaves no trace."""

import errno
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.live_site import PROJECT

NOT_ALLOWED = "This machine does not let a user mount a tmpfs"


class SmallDisk:
    def __init__(self, holder):
        self._inside = Path(f"/proc/{holder}/root")
        self._as_root = ["nsenter", f"--target={holder}", "--user", "--mount", "--preserve-credentials"]
        #: Put before a command, so that it sees the mounts. It does not run as root.
        self.entrance = [*self._as_root, f"--wd={PROJECT}", "unshare", "--map-user=1", "--map-group=1"]

    def mount(self, folder, megabytes):
        options = f"size={megabytes}m,mode=700"
        subprocess.run([*self._as_root, "mount", "--mkdir", "-t", "tmpfs", "-o", options, "tmpfs", folder], check=True)

    @contextmanager
    def full(self, folder):
        filler = self._inside / Path(folder).relative_to("/") / "filler"
        try:
            with filler.open("wb", buffering=0) as file, pytest.raises(OSError) as raised:  # noqa: PT011, PT012
                while True:
                    file.write(bytes(1 << 20))
            assert raised.value.errno == errno.ENOSPC
            yield
        finally:
            filler.unlink()


@contextmanager
def small_disk():
    """Yields None where the machine does not allow it."""
    unshare = ["unshare", "--map-root-user", "--mount"]
    trial = [*unshare, "mount", "-t", "tmpfs", "tmpfs", "/tmp"]
    if not (shutil.which("unshare") and shutil.which("nsenter")) or subprocess.run(trial).returncode:
        yield None
        return
    command = [*unshare, "sh", "-c", "echo ready; read _"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        yield SmallDisk(holder.pid)
