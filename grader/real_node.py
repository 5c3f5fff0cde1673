"""Compares the simulator with real Node. Only for an author's own programs: Node runs them with no sandbox."""

import re
import subprocess
import time
from pathlib import Path

import simulator
from grader.errors import Problem
from grader.node_process import TIMEOUT_SECONDS, missing_packages, run_on_node
from grader.outcomes import MS, explored, likely_run
from grader.real_clients import Served, serve_on_node
from grader.report import Report
from simulator.program import Program
from simulator.results import Budget, Possibility, StopReason
from simulator.spans import exchanges

SIMULATED_VERSION = "v24."

#: Part of each note that says why a program was left out.
NOT_COMPARED = "was not compared with Node"

_RUNS = 3
#: A program is not run again once its runs have taken this long.
_ENOUGH_SECONDS = 0.5
_PORT_REFUSED = re.compile(r"listen E(?:ADDRINUSE|ACCES).*")


def compare_with_node(node: Path, name: str, program: Program) -> Report:
    """Is what Node does among the simulator's outcomes?"""
    if obstacle := _obstacle(program):
        return _left_out(name, obstacle)
    try:
        return (_compare_server if program.requests else _compare_script)(node, name, program)
    except subprocess.TimeoutExpired:
        return Report((Problem(name, f"Node was still running it after {TIMEOUT_SECONDS} s."),))


def _obstacle(program: Program) -> str | None:
    run = likely_run(program)
    if run.stopped and not (program.requests and run.stopped.reason is StopReason.HORIZON):
        return f"it does not end by itself here: {run.stopped}"
    if missing := missing_packages(program):
        return f"it needs {' and '.join(missing)}. Run `npm ci` in a checkout of Looplab, and verify from there."
    if program.requests:
        times = [(each.response or each.sent).time for each in exchanges(run.trace)]
        if max(times, default=0) > TIMEOUT_SECONDS * 1000 * MS / 2:
            return f"its clients would take more than {TIMEOUT_SECONDS // 2} s."
    return None


def _left_out(name: str, obstacle: str) -> Report:
    return Report(notes=(f"{name} {NOT_COMPARED}, as {obstacle}",))


def _disagreement(name: str, observed: str, stderr: str) -> Report:
    if refused := _PORT_REFUSED.search(stderr):
        return _left_out(name, f"this machine refuses its port: {refused[0]}")
    return Report((Problem(name, f"{observed}, which the simulator holds impossible."),))


def _compare_script(node: Path, name: str, program: Program) -> Report:
    enough, report = time.monotonic() + _ENOUGH_SECONDS, Report()
    for _ in range(_RUNS):
        run = run_on_node(node, program)
        observed = f"Node printed {run.stdout[:500]!r} and exited with code {run.returncode}"
        match _simulated(program, run.stdout, run.returncode):
            case Possibility.NO:
                return _disagreement(name, observed, run.stderr)
            case Possibility.UNDECIDED:
                report = Report(notes=(f"{name}: {observed}. The search for that outcome ended on its budget.",))
        if time.monotonic() > enough:
            break
    return report


def _compare_server(node: Path, name: str, program: Program) -> Report:
    """Simulated clients are never late, and real ones can be. So one run that agrees is enough."""
    likely = Served.in_run(program, likely_run(program))
    for _ in range(_RUNS):
        served, stderr = serve_on_node(node, program, likely)
        if served == likely or any(
            served == Served.in_run(program, outcome.run) for outcome in explored(program, Budget()).outcomes
        ):
            return Report()
    observed = f"Node printed {served.stdout[:500]!r}"
    for request, real, ours in zip(program.requests, served.replies, likely.replies, strict=True):
        if real != ours:
            answer = f"status {real[0]} and {real[1][:200]!r}" if real else "no answer"
            observed += f" and gave {request.method} {request.path} {answer}"
            break
    return _disagreement(name, observed, stderr)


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
