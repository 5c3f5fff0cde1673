"""The simulator against what real Node 24 printed. See tests/conformance/README.md."""

import json
from functools import cache
from pathlib import Path

import pytest

from simulator import Program, explore, simulate
from simulator.kernel.logging_clock import LoggingClock, Names
from simulator.process import Process

ROOT = Path(__file__).parent.parent / "conformance"


def programs(*folders):
    return sorted(path for folder in folders for path in (ROOT / folder).glob("*js"))


SIMULATED = programs(*(path.name for path in ROOT.iterdir() if path.is_dir()))


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: f"{path.parent.name}/{path.stem}")


@cache
def load(path):
    record = json.loads(path.with_suffix(".json").read_text())
    return Program({path.name: path.read_text()}, path.name, record["env"]), record


@cache
def explored(path):
    return explore(load(path)[0])


def result(run):
    return run.stdout, run.exit_code


def recorded(record, share=0):
    return {(o["stdout"], o["exit_code"]) for o in record["outcomes"] if o["seen"] >= record["runs"] * share}


@each(SIMULATED)
def test_the_outcomes_are_those_of_node(path):
    program, record = load(path)
    likely, outcomes = simulate(program), explored(path).outcomes
    ordinary = {result(outcome) for outcome in outcomes if not outcome.rare}
    assert likely.stopped is None
    assert result(likely) == result(outcomes[0])
    if not record["race"]:
        assert ordinary == recorded(record)
    assert recorded(record) <= set(map(result, outcomes))
    assert recorded(record, share=0.1) <= ordinary


@each([path for path in SIMULATED if load(path)[1]["race"]])
def test_each_outcome_replays_from_its_schedule(path):
    for outcome in explored(path).outcomes:
        schedule = json.loads(json.dumps(outcome.schedule))
        assert simulate(load(path)[0], schedule).trace == outcome.run.trace
        assert bool(outcome.explanation) == bool(schedule)


@pytest.mark.parametrize(("folders", "share"), [(["ordering"], 0.95), (["pool", "workers"], 0.6), (["services"], 0.7)])
def test_most_searches_are_complete_and_few_find_a_race_where_there_is_none(folders, share):
    paths = programs(*folders)
    assert sum(explored(path).complete for path in paths) >= share * len(paths)
    loose = [path.name for path in paths if not load(path)[1]["race"] and len(explored(path).outcomes) > 1]
    assert len(loose) <= 0.05 * len(paths), loose


@each(programs("ordering", "pool", "workers", "services"))
def test_the_likely_run_is_within_the_bounds_of_an_ordinary_machine(path):
    clock = LoggingClock(Names(), {})
    Process(load(path)[0], clock).run()
    at = clock.times
    assert [edge for edge in clock.log if not edge.unless and at[edge.later] < at[edge.earlier] + edge.gap] == []
