"""Compares the simulator with real Node. Only for an author's own programs: Node runs them with no sandbox."""

import os
import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import simulator
from grader.errors import Problem
from grader.outcomes import explored, likely_run
from grader.report import Report
from simulator.program import Program
from simulator.results import Budget, Possibility

SIMULATED_VERSION = "v24."

#: Part of each note that says why a program was left out.
NOT_COMPARED = "was not compared with Node"

_PACKAGES = ("express", "piscina")
_NODE_MODULES = Path(__file__).parents[1] / "node_modules"
_RUNS = 3
_TIMEOUT_SECONDS = 20


def node_version(node: Path) -> str:
    """Raises `OSError` or `SubprocessError` if `node` cannot be run."""
    return _run([node, "--version"], check=True).stdout.strip()


def compare_with_node(node: Path, name: str, program: Program) -> Report:
    """Is what Node prints, on each of a few runs, among the simulator's outcomes?"""
    if obstacle := _obstacle(program):
        return Report(notes=(f"{name} {NOT_COMPARED}, as {obstacle}",))
    try:
        runs = [run_on_node(node, program) for _ in range(_RUNS)]
    except subprocess.TimeoutExpired:
        return Report((Problem(name, f"Node was still running it after {_TIMEOUT_SECONDS} s."),))
    problems, notes = [], []
    for stdout, exit_code in sorted({(run.stdout, run.returncode) for run in runs}):
        observed = f"Node printed {stdout[:500]!r} and exited with code {exit_code}"
        match _simulated(program, stdout, exit_code):
            case Possibility.NO:
                problems.append(Problem(name, f"{observed}, which the simulator holds impossible."))
            case Possibility.UNDECIDED:
                notes.append(f"{name}: {observed}. The search for that outcome ended on its budget.")
    return Report(tuple(problems[:1]), tuple(notes[:1]))


def _obstacle(program: Program) -> str | None:
    if program.requests:
        return "its clients are simulated, and nothing would send their requests."
    if stopped := likely_run(program).stopped:
        return f"it does not end by itself here: {stopped}"
    if missing := [name for name in _packages(program) if not (_NODE_MODULES / name).is_dir()]:
        return f"it needs {' and '.join(missing)}. Run `npm ci` in a checkout of Looplab, and verify from there."
    return None


def _packages(program: Program) -> list[str]:
    def is_loaded(name: str) -> bool:
        loading = re.compile(rf"""\b(?:require|import|from)\s*\(?\s*['"`]{name}['"`/]""")
        return any(map(loading.search, program.files.values()))

    return list(filter(is_loaded, _PACKAGES))


def _simulated(program: Program, stdout: str, exit_code: int) -> Possibility:
    if ((likely := likely_run(program)).stdout, likely.exit_code) == (stdout, exit_code):
        return Possibility.YES
    exploration = explored(program, Budget())
    if any((outcome.stdout, outcome.exit_code) == (stdout, exit_code) for outcome in exploration.outcomes):
        return Possibility.YES
    if exploration.complete:
        return Possibility.NO
    match = simulator.find_output(program, [line for line in stdout.split("\n") if line])
    if match.possible is Possibility.YES and match.closest.exit_code != exit_code:
        return Possibility.UNDECIDED
    return match.possible


def run_on_node(node: Path, program: Program, *options: str) -> subprocess.CompletedProcess[str]:
    with TemporaryDirectory(prefix="looplab-") as folder:
        for name, text in program.files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text, encoding="utf-8")
        for name in _packages(program):
            link = Path(folder, "node_modules", name)
            if (_NODE_MODULES / name).is_dir() and not link.exists():
                link.parent.mkdir(exist_ok=True)
                link.symlink_to(_NODE_MODULES / name, target_is_directory=True)
        env = {"PATH": os.environ.get("PATH", os.defpath), **program.env}
        return _run([node, *options, Path(folder, program.entry)], cwd=folder, env=env)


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
        timeout=_TIMEOUT_SECONDS,
    )
