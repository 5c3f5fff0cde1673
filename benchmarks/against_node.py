"""The CPU of `simulate` and `explore` beside that of spawning Node 24, over the conformance programs."""

import json
from itertools import count
from pathlib import Path
from statistics import median

import simulator
from benchmarks.measure import cpu_ms, node_cpu_ms, show
from simulator import Program

PROGRAMS = Path(__file__).parent.parent / "tests" / "conformance"
FOLDERS = ("ordering", "pool", "workers")

_copies = count()


def measure(path: Path) -> tuple[float, float, float]:
    env = json.loads(path.with_suffix(".json").read_text())["env"]

    def unseen() -> Program:
        """A text that was never parsed before, as a student's would be."""
        return Program({path.name: f"{path.read_text()}\n// {next(_copies)}"}, path.name, env)

    # Only the first run pays for real hashing, so only the first is counted.
    simulated = cpu_ms(lambda: simulator.simulate(unseen()).trace)
    return node_cpu_ms(unseen()), simulated, cpu_ms(lambda: simulator.explore(unseen()))


def main() -> None:
    simulator.warm_up()
    results = {folder: [measure(path) for path in sorted((PROGRAMS / folder).glob("*js"))] for folder in FOLDERS}
    results["all"] = [row for folder in FOLDERS for row in results[folder]]
    rows = []
    for folder, measured in results.items():
        node, simulated, explored = (median(column) for column in zip(*measured, strict=True))
        ratios = (median(row[0] / row[column] for row in measured) for column in (1, 2))
        once, every = (f"{ratio:.1f}x less" for ratio in ratios)
        rows.append([folder, str(len(measured)), f"{node:.1f}", f"{simulated:.2f}", once, f"{explored:.2f}", every])
    headings = ["Programs", "Count", "Node, once", "simulate + trace", "Ratio", "explore", "Ratio"]
    show("CPU in ms against real Node: medians over the programs", headings, rows)
