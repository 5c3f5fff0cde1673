"""The schedules that are still to be tried.

A run is one point in the space of all timings, and its log describes the region around it in which the
program does the same. The rest of the space is cut into one region for each logged comparison: the earlier
ones hold, and that one does not. So every timing belongs to exactly one branch.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from simulator.kernel.clock import Race
from simulator.kernel.logging_clock import Edge, Names
from simulator.search.solver import Solver


@dataclass(frozen=True, slots=True)
class Branch:
    edges: list[Edge]  # shared with its siblings
    length: int  # how many of them it keeps
    flipped: Edge | None
    near: dict[int, int]  # the run that it departs from
    rare: bool
    departures: tuple[Race | None, ...]

    @property
    def constraints(self) -> list[Edge]:
        return [*self.edges[: self.length], self.flipped] if self.flipped else []


#: If it can, the new winner of a race wins by this much, so that what follows from its winning goes first too.
_CLEAR_WIN = 60_000

ROOT = Branch([], 0, None, {}, False, ())


class Frontier:
    def __init__(self, rare: bool) -> None:
        self.names = Names()
        self._rare = rare
        #: Solver work so far.
        self.steps = 0

    def solve(self, branch: Branch) -> dict[int, int]:
        """Times within the branch: the last run's, with as few as possible put off, or else the earliest."""
        edges = [(e.earlier, e.later, e.busy_gap if branch.rare else e.gap) for e in branch.constraints]
        mentioned = {name for edge in edges for name in edge[:2]}
        for at_least in ({name: branch.near[name] for name in mentioned}, {}):
            solver = Solver(self.names.whole_ms, at_least)
            solved = all(solver.add(*edge) for edge in edges)
            if solved and edges and edges[-1][1] not in self.names.whole_ms:
                solver.add(edges[-1][0], edges[-1][1], edges[-1][2] + _CLEAR_WIN)
            self.steps += solver.steps
            if solved:
                break
        return solver.values

    def branches(
        self, parent: Branch, near: dict[int, int], whole_log: Iterable[Edge], max_steps: int
    ) -> Iterator[Branch | None]:
        """Each other way that the run could have gone; None if there was no budget left to tell."""
        edges = parent.constraints
        known = {edge[:3] for edge in edges}
        log = [edge for edge in whole_log if edge[:3] not in known]
        while log and not log[-1].comparison:
            log.pop()
        if not log:
            return
        ordinary, busy = (_Prefix(edges, Solver(self.names.whole_ms), busy) for busy in (False, True))
        widest = busy if self._rare else ordinary
        try:
            for edge in log:
                if edge.unless:
                    if not widest.allows(edge.unless):
                        edges.append(edge)
                    elif not parent.rare and not ordinary.allows(edge.unless):
                        edges.append(edge._replace(busy_gap=-(1 << 80)))
                    continue
                if comparison := edge.comparison:
                    if self.steps + ordinary.solver.steps + busy.solver.steps > max_steps:
                        yield None
                        return
                    flipped = Edge(edge.later, edge.earlier, comparison.opposite, comparison.opposite)
                    if not widest.allows(flipped):
                        continue
                    rare = parent.rare or not ordinary.allows(flipped)
                    yield Branch(edges, len(edges), flipped, near, rare, (*parent.departures, comparison.race))
                edges.append(edge)
        finally:
            self.steps += ordinary.solver.steps + busy.solver.steps


class _Prefix:
    """A solver that follows a growing list of edges, but only when it is asked something."""

    def __init__(self, edges: list[Edge], solver: Solver, busy: bool) -> None:
        self.solver, self._edges, self._gap, self._added = solver, edges, 3 if busy else 2, 0
        self._possible = True

    def allows(self, edge: Edge) -> bool:
        add, gap = self.solver.add, self._gap
        for old in self._edges[self._added :]:
            self._possible &= add(old[0], old[1], old[gap])  # type: ignore[arg-type]
        self._added = len(self._edges)
        return self._possible and self.solver.allows(edge.earlier, edge.later, edge.gap)
