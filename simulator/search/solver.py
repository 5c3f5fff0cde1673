"""The earliest times that satisfy a growing set of constraints of the form `later >= earlier + gap`."""

from collections import defaultdict, deque
from collections.abc import Mapping, Set

from simulator.kernel.clock import MS
from simulator.kernel.logging_clock import ORIGIN


class Solver:
    """Bellman-Ford, one edge at a time. Values only rise, and the origin may not."""

    def __init__(self, whole_ms: Set[int], at_least: Mapping[int, int] | None = None) -> None:
        self._whole_ms = whole_ms
        self.values: defaultdict[int, int] = defaultdict(int, at_least or {})
        self._edges: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
        #: Work done, which counts towards a search's budget.
        self.steps = 0

    def add(self, earlier: int, later: int, gap: int) -> bool:
        """Add a constraint, unless it cannot be met."""
        values = self.values
        self.steps += 1
        if values[earlier] + gap > values[later] and not self._raise(earlier, later, gap, keep=True):
            return False
        self._edges[earlier].append((later, gap))
        return True

    def allows(self, earlier: int, later: int, gap: int) -> bool:
        return self.values[earlier] + gap <= self.values[later] or self._raise(earlier, later, gap, keep=False)

    def _raise(self, earlier: int, later: int, gap: int, keep: bool) -> bool:
        values, edges, whole_ms = self.values, self._edges, self._whole_ms
        before: dict[int, int] = {}
        # If the rise comes back to `earlier`, it would go round for ever, unless rounding to a whole
        # millisecond helped it along. Even then, a rise of a whole millisecond would repeat itself.
        ceiling = values[earlier] + MS
        pending = deque([(later, values[earlier] + gap, False)])
        possible = True
        while pending:
            variable, value, rounded = pending.popleft()
            self.steps += 1
            if value <= values[variable]:
                continue
            if variable in whole_ms and value % MS:
                value, rounded = value + MS - value % MS, True
            if variable == ORIGIN or (variable == earlier and (not rounded or value > ceiling)):
                possible = False
                break
            before.setdefault(variable, values[variable])
            values[variable] = value
            if variable == earlier:
                pending.append((later, value + gap, rounded := False))
            for successor, distance in edges[variable]:
                if value + distance > values[successor]:
                    pending.append((successor, value + distance, rounded))
        if not (keep and possible):
            values.update(before)
        return possible
