"""The search and the loop's shortcuts, against an oracle that has neither: random timings on a literal loop."""

import random
from unittest import mock

import pytest

from simulator import Budget, Possibility, explore, find_output
from simulator.generator import generate
from simulator.kernel.clock import MS
from simulator.kernel.logging_clock import LoggingClock, Names
from simulator.poll import Poll, Source
from simulator.process import Process

BUDGET = Budget(3000, 10**12)


class RandomClock(LoggingClock):
    """Puts each variable somewhere within the bounds of an ordinary machine."""

    def __init__(self, chance):
        self.chance = chance
        super().__init__(Names(), {1: chance.randrange(MS)})

    def _bounded(self, owner, causes, cost):
        logged = len(self.log)
        moment, *chain = super()._bounded(owner, causes, cost)
        name, value_of = self.names[-1], self.times
        least = max(value_of[edge.earlier] + edge.gap for edge in self.log[logged:] if edge.later == name)
        most = min(value_of[edge.later] - edge.gap for edge in self.log[logged:] if edge.earlier == name)
        share = self.chance.choice([0, 0, 0, 0, 0.01, 0.1, 0.3, 1]) * self.chance.random()
        value = self.values[-1] = moment.value = moment.expected = least + int(max(0, most - least) * share)
        self._chosen.append((moment.variable, value))
        return moment, *chain


def literal_outputs(program, tries):
    chance, push = random.Random(0), Source.push

    def push_aloud(source, arrival):
        arrival.silently = None
        push(source, arrival)

    with mock.patch.object(Poll, "is_quiet", return_value=False), mock.patch.object(Source, "push", push_aloud):
        return {Process(program, RandomClock(chance)).run().stdout for _ in range(tries)}


@pytest.mark.parametrize(("seed", "difficulty"), [(seed, 3 + seed % 3) for seed in range(45)])
@pytest.mark.thorough
def test_every_timing_within_the_bounds_gives_an_explored_outcome(seed, difficulty):
    program = generate(seed, difficulty).program
    found = explore(program)
    outputs = {outcome.stdout for outcome in found.outcomes}
    for missed in literal_outputs(program, 25) - outputs:
        assert not found.ordinary_complete
        assert find_output(program, missed.splitlines(), BUDGET).possible is Possibility.YES


@pytest.mark.parametrize(("seed", "difficulty"), [(seed, 3 + seed % 3) for seed in range(100, 130)])
@pytest.mark.thorough
def test_the_guided_search_agrees_with_the_full_one(seed, difficulty):
    program = generate(seed, difficulty).program
    found = explore(program)
    legal = [outcome.stdout.splitlines() for outcome in found.outcomes]
    for lines in legal[-4:]:
        assert find_output(program, lines, BUDGET).possible is Possibility.YES
    swapped = [*legal[0][:-2], *reversed(legal[0][-2:])]
    if found.complete:
        match = find_output(program, swapped, BUDGET)
        assert match.possible is (Possibility.YES if swapped in legal else Possibility.NO)
