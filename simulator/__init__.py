"""A deterministic model of how Node.js 24 schedules work."""

import hashlib
from functools import cache
from pathlib import Path

from simulator.engine.image import image
from simulator.kernel.clock import Clock
from simulator.process import SEED, Process
from simulator.program import Program, ProgramError
from simulator.requests import Request
from simulator.results import (
    Budget,
    Crash,
    Exploration,
    Match,
    Outcome,
    Possibility,
    Run,
    Schedule,
    SimulatorError,
    Stop,
    StopReason,
)
from simulator.search.explorer import explore, find_output
from simulator.trace import Trace

__all__ = [
    "Budget",
    "Crash",
    "Exploration",
    "Match",
    "Outcome",
    "Possibility",
    "Program",
    "ProgramError",
    "Request",
    "Run",
    "Schedule",
    "SimulatorError",
    "Stop",
    "StopReason",
    "Trace",
    "engine_version",
    "explore",
    "find_output",
    "simulate",
    "warm_up",
]


def simulate(program: Program, schedule: Schedule = ()) -> Run:
    """Run the program once: as it most likely goes, or exactly as a schedule from `explore` says."""
    times = dict(schedule)
    return Process(program, Clock(times), times.get(SEED, 0)).run()


def warm_up() -> None:
    """Load the engine now, so that the first run is as quick as the rest."""
    image().release(image().acquire())


@cache
def engine_version() -> str:
    """A hash of everything that decides a run: the engine, the bindings, the model and its costs."""
    image()  # builds the bindings
    here = Path(__file__).parent
    files = sorted(
        path for pattern in ("**/*.py", "**/*.wat", "built/*.js*", "built/*.wasm") for path in here.glob(pattern)
    )
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:16]
