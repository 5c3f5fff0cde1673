"""How much work one verdict may take. Fuel counts work, never seconds; a billion takes from 0.1 to 0.3 s.

An exercise's parts, and a part's scenarios, divide these between them. Even with nothing cached, code takes at most one
runaway run, the two searches and a search for one output; a prediction takes a search and two for one output.
"""

from simulator.results import Budget

_RUN = 4_500_000_000
_CODE_SEARCH = 1_500_000_000
_INTERLEAVING = 3_000_000_000
_PROGRAM_SEARCH = 3_500_000_000
_OUTPUT_SEARCH = 1_200_000_000


def run_fuel(share: float) -> int:
    """For one run of a student's code."""
    return int(_RUN * share)


def code_search(share: float) -> Budget:
    """For the schedules of an answer, and again for those of the solution."""
    return Budget(200, int(_CODE_SEARCH * share), int(_INTERLEAVING * share))


def program_search(share: float) -> Budget:
    """For the outcomes of the program that a question is about."""
    return Budget(400, int(_PROGRAM_SEARCH * share))


def output_search(share: float) -> Budget:
    """For a schedule that gives one output."""
    return Budget(400, int(_OUTPUT_SEARCH * share))
