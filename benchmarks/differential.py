"""`make differential`: run generated programs on real Node 24, and look for an output that we do not allow."""

import json
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from pathlib import Path
from typing import Annotated
from unittest import mock

import typer

import simulator
from benchmarks.measure import node24
from grader.node_process import run_on_node
from simulator import Budget, Possibility, Program
from simulator.generator import DIFFICULTIES, Puzzle, generate
from simulator.kernel import logging_clock

_THOROUGH = Budget(20_000, 1_000_000_000_000)
_SHRINK_RUNS = 15
_BATCH = 20


class Finding(StrEnum):
    LIKELY = "our likely outcome"
    ORDINARY = "another of our outcomes"
    RARE = "one that we call rare"
    GUIDED = "missed by an incomplete explore, found by find_output"
    STALLED = "not ours, but Node stalled beyond the bound"
    MISSING = "NOT OURS"


@dataclass(frozen=True)
class RealRun:
    stdout: str
    times: list[float]


def real_runs(node: Path, program: Program, runs: int) -> Iterator[RealRun]:
    for _ in range(runs):
        done = run_on_node(node, program, "--require", str(Path(__file__).with_name("stamp_lines.cjs")))
        yield RealRun(done.stdout, json.loads(done.stderr))


@lru_cache(maxsize=4)
def explored(program: Program) -> simulator.Exploration:
    return simulator.explore(program)


def judge(program: Program, real: RealRun) -> Finding:
    if simulator.simulate(program).stdout == real.stdout:
        return Finding.LIKELY
    ours = explored(program)
    for outcome in ours.outcomes:
        if outcome.stdout == real.stdout:
            return Finding.RARE if outcome.rare else Finding.ORDINARY
    lines = real.stdout.splitlines()
    if not ours.complete and simulator.find_output(program, lines, _THOROUGH).possible is Possibility.YES:
        return Finding.GUIDED
    # A stall excuses a run only if we measured it, and allowing that much lateness does give the output.
    stall = _lateness(ours.outcomes[0].run, real)
    if stall > logging_clock.BUSY_LATENESS:
        with mock.patch.object(logging_clock, "BUSY_LATENESS", stall * 2):
            if simulator.find_output(program, lines, _THOROUGH).possible is Possibility.YES:
                return Finding.STALLED
    return Finding.MISSING


def _lateness(likely: simulator.Run, real: RealRun) -> int:
    """The most by which Node printed a line later than our likely run does, in nanoseconds."""
    expected: dict[str, list[int]] = {}
    for line in likely.trace.lines:
        expected.setdefault(line.text, []).append(likely.trace[line.event].time)
    printed = zip(real.stdout.splitlines(), real.times, strict=True)
    return max((int(ms * 1e6) - expected[text].pop(0) for text, ms in printed if expected.get(text)), default=0)


def disagreement(node: Path, puzzle: Puzzle, runs: int) -> RealRun | None:
    program = puzzle.program
    return next((real for real in real_runs(node, program, runs) if judge(program, real) is Finding.MISSING), None)


def shrink(node: Path, puzzle: Puzzle, real: RealRun) -> tuple[Puzzle, RealRun]:
    """The smallest puzzle on which Node still does what we do not allow."""
    for simpler in puzzle.simpler():
        if again := disagreement(node, simpler, _SHRINK_RUNS):
            return shrink(node, simpler, again)
    return puzzle, real


@contextmanager
def cpu_load() -> Iterator[None]:
    """One spinning process for each core. Each also ends by itself once we are gone."""
    spin = f"import os\nwhile os.getppid() == {os.getpid()}: sum(range(100000))"
    spinners = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(os.cpu_count() or 1)]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


def puzzle_for(seed: int) -> Puzzle:
    """The two easiest difficulties have no races, so most seeds go to the others."""
    return generate(seed, (*DIFFICULTIES, 3, 4, 4, 5, 5)[seed % 10])


def main(
    programs: int = 2000,
    first_seed: int = 0,
    runs: Annotated[int, typer.Option(help="Of each program when idle, and again under load.")] = 2,
) -> None:
    node = node24()
    tallies: dict[str, Counter[Finding]] = {"idle": Counter(), "under load": Counter()}
    seeds = range(first_seed, first_seed + programs)
    for start in range(0, programs, _BATCH):
        puzzles = {seed: puzzle_for(seed) for seed in seeds[start : start + _BATCH]}
        for condition, load in (("idle", nullcontext()), ("under load", cpu_load())):
            with load:
                real = [(seed, run) for seed in puzzles for run in real_runs(node, puzzles[seed].program, runs)]
            for seed, run in real:
                tallies[condition][finding := judge(puzzles[seed].program, run)] += 1
                if finding is Finding.MISSING:
                    small, run = shrink(node, puzzles[seed], run)
                    program = small.program
                    print(f"\nSeed {seed}, env {dict(program.env)}:\n{program.files[program.entry]}")
                    print(f"Node printed {run.stdout.split()}")
        print(f"{start + len(puzzles)} of {programs} programs", end="\r", file=sys.stderr, flush=True)
    print()
    for condition, tally in tallies.items():
        print(f"{tally.total()} runs of Node {condition}:")
        for finding in Finding:
            print(f"  {tally[finding]:6}  {finding}")
    raise typer.Exit(any(tally[Finding.MISSING] for tally in tallies.values()))


if __name__ == "__main__":
    typer.run(main)
