"""The one build step: npm packages and our JavaScript become the bundles that ship in the wheel.

Only the standard library is used, because the wheel's build runs this file before anything is installed.
"""

import fcntl
import hashlib
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
_MANIFESTS = (PROJECT / "package.json", PROJECT / "package-lock.json")


class BuildError(RuntimeError):
    """The bundles could not be built. The message is one line for the user, then the tool's output."""


def build(sources: Path) -> Path:
    """Run `sources/build.mjs` if anything it reads has changed, and return the folder it fills.

    That folder is `built`, beside `sources`. An installed package has it already, and needs no Node.
    """
    output = sources.parent / "built"
    if not (sources / "build.mjs").exists() or not _MANIFESTS[1].exists():
        return output
    stamp = _digest([*_MANIFESTS, *sorted(path for path in sources.rglob("*") if path.is_file())])
    if _has_stamp(output, stamp):
        return output
    with (PROJECT / ".build.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        packages, installed = PROJECT / "node_modules", _digest(_MANIFESTS)
        if not _has_stamp(packages, installed):
            _run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
            (packages / ".stamp").write_text(installed)
        if not _has_stamp(output, stamp):
            output.mkdir(exist_ok=True)
            _run("node", str(sources / "build.mjs"), str(output))
            (output / ".stamp").write_text(stamp)
    return output


def _digest(paths: Iterable[Path]) -> str:
    return hashlib.sha256(b"\0".join(path.name.encode() + path.read_bytes() for path in paths)).hexdigest()


def _has_stamp(folder: Path, stamp: str) -> bool:
    return (folder / ".stamp").exists() and (folder / ".stamp").read_text() == stamp


def _run(*command: str) -> None:
    if not shutil.which(command[0]):
        raise BuildError(f"Building Looplab needs Node 20 or later with npm, and `{command[0]}` was not found.")
    done = subprocess.run(command, cwd=PROJECT, capture_output=True, text=True, check=False)
    if done.returncode:
        raise BuildError(f"`{' '.join(command[:2])}` failed.\n{done.stderr.strip()}")
