"""Starts real Node. Only for an author's own programs: Node runs them with no sandbox."""

import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs
from filelock import FileLock

from simulator.program import Program

TIMEOUT_SECONDS = 20

_PACKAGES = ("express", "piscina")
_NODE_MODULES = Path(__file__).parents[1] / "node_modules"
_FIXED_PORT = re.compile(r"\.listen\((?!0\b)")


def node_version(node: Path) -> str:
    """Raises `OSError` or `SubprocessError` if `node` cannot be run."""
    return _run([node, "--version"], check=True).stdout.strip()


def run_on_node(node: Path, program: Program, *options: str) -> subprocess.CompletedProcess[str]:
    with laid_out(program) as (entry, folder, env):
        return _run([node, *options, entry], cwd=folder, env=env)


@contextmanager
def laid_out(program: Program) -> Iterator[tuple[Path, str, dict[str, str]]]:
    """The program in a temporary folder: its entry, that folder and its environment."""
    with _turn_at_ports(program), TemporaryDirectory(prefix="looplab-") as folder:
        for name, text in program.files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text, encoding="utf-8")
        for name in _packages(program):
            link = Path(folder, "node_modules", name)
            if (_NODE_MODULES / name).is_dir() and not link.exists():
                link.parent.mkdir(exist_ok=True)
                link.symlink_to(_NODE_MODULES / name, target_is_directory=True)
        yield Path(folder, program.entry), folder, {"PATH": os.environ.get("PATH", os.defpath), **program.env}


def _turn_at_ports(program: Program) -> AbstractContextManager[object]:
    """Servers run one at a time, since so many ask for the same port."""
    if not any(_FIXED_PORT.search(text) for text in program.files.values()):
        return nullcontext()
    return FileLock(platformdirs.user_cache_path("looplab", ensure_exists=True) / "ports.lock")


def missing_packages(program: Program) -> list[str]:
    return [name for name in _packages(program) if not (_NODE_MODULES / name).is_dir()]


def _packages(program: Program) -> list[str]:
    def is_loaded(name: str) -> bool:
        loading = re.compile(rf"""\b(?:require|import|from)\s*\(?\s*['"`]{name}['"`/]""")
        return any(map(loading.search, program.files.values()))

    return list(filter(is_loaded, _PACKAGES))


def _run(
    command: list[str | Path], *, cwd: str | None = None, env: dict[str, str] | None = None, check: bool = False
) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command,
        cwd=cwd,
        env=env,
        check=check,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=TIMEOUT_SECONDS,
    )
