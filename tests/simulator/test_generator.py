import pytest

from benchmarks import differential
from benchmarks.differential import Finding, RealRun
from simulator import Program, explore, simulate
from simulator.generator import DIFFICULTIES, Puzzle, Step, generate


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_puzzles_are_varied_small_and_the_same_for_a_seed(difficulty):
    programs = [generate(seed, difficulty).program for seed in range(40)]
    assert programs == [generate(seed, difficulty).program for seed in range(40)]
    assert len(set(programs)) > 25
    for program in programs:
        run = simulate(program)
        assert (run.exit_code, run.stderr) == (0, "")
        assert 3 <= len(run.stdout.split()) <= 24
        assert program.files[program.entry].count("\n") < 70


def test_the_easiest_puzzles_have_one_answer():
    assert all(len(explore(generate(seed, level).program).outcomes) == 1 for seed in range(40) for level in (1, 2))


@pytest.mark.parametrize("seed", range(50))
@pytest.mark.thorough
def test_real_node_prints_one_of_our_outcomes(node24, seed):
    assert differential.disagreement(node24, differential.puzzle_for(seed), runs=1) is None


def test_only_a_measured_stall_excuses_an_output():
    program = Puzzle((Step("timeout", 100, (Step("log"),)), Step("timeout", 10, (Step("log"),)))).program
    assert differential.judge(program, RealRun("A\nB\n", [100, 130])) is Finding.STALLED
    assert differential.judge(program, RealRun("A\nB\n", [10, 20])) is Finding.MISSING
    assert differential.judge(program, RealRun("A\nA\n", [500, 500])) is Finding.MISSING


def test_a_disagreement_is_shrunk_to_its_cause(node24, monkeypatch):
    """With a simulator that takes ticks for immediates."""
    real_runs = differential.real_runs

    def mistaken(program):
        return Program({"main.js": program.files["main.js"].replace("process.nextTick", "setImmediate")})

    monkeypatch.setattr(differential.simulator, "simulate", lambda program: simulate(mistaken(program)))
    monkeypatch.setattr(differential, "explored", lambda program: explore(mistaken(program)))
    monkeypatch.setattr(differential, "real_runs", lambda node, program, runs: real_runs(node, program, 1))
    monkeypatch.setattr(differential, "_lateness", lambda likely, real: 0)  # a busy machine must excuse nothing
    log = (Step("log"),)
    puzzle = Puzzle((Step("log"), Step("then", 0, log), Step("timeout", 50, log), Step("tick", 0, log)))
    small, _ = differential.shrink(node24, puzzle, differential.disagreement(node24, puzzle, 1))
    assert len(small.steps) == 2
    assert small.steps[-1].form == "tick"
