"""Picks, from the simulator's generator, programs that make fair puzzles of like difficulty."""

from itertools import count

from grader import budgets
from grader.layout import Generated
from grader.outcomes import explored
from simulator.generator import generate
from simulator.program import Program

_MAX_ORDINARY_OUTCOMES = 4


def puzzle(seed: int, difficulty: int) -> Generated:
    programs = (generate(seed * 1000 + attempt, difficulty).program for attempt in count())
    program = next(each for each in programs if _is_fair(each, difficulty))
    return Generated(dict(program.files), program.entry, dict(program.env))


def _is_fair(program: Program, difficulty: int) -> bool:
    """Neither short nor long, all its outputs known, and never printed from top to bottom."""
    if not 3 + difficulty <= program.files[program.entry].count("console.log") <= 5 + difficulty:
        return False
    found = explored(program, budgets.program_search(1))
    outputs = [outcome.stdout.split() for outcome in found.outcomes]
    return (
        found.complete
        and all(outcome.exit_code == 0 for outcome in found.outcomes)
        and sum(not outcome.rare for outcome in found.outcomes) <= _MAX_ORDINARY_OUTCOMES
        and all(lines != sorted(lines) for lines in outputs)
    )
