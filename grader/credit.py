"""Partial credit."""

from collections.abc import Collection, Hashable, Iterable, Sequence

from grader.verdict import Feedback, Mark

#: A comparison of longer sequences looks only at this many items after those that agree from the start.
_MAX_COMPARED = 300
_MAX_COMPARISONS = 100_000


def for_ticks(ticked: Collection[str], right: Collection[str], wrong: Collection[str]) -> float:
    """The share of right boxes that are ticked, less the share of wrong ones. Ticking all earns nothing."""
    found = sum(box in ticked for box in right) / len(right) if right else 1.0
    return max(0.0, found - (sum(box in ticked for box in wrong) / len(wrong) if wrong else 0.0))


def for_order(given: Sequence[Hashable], rights: Iterable[Sequence[Hashable]]) -> float:
    """By the most lines that are in the order of a right answer, so a misplaced one costs one line's worth.

    Any single line is in order, so the first earns nothing.
    """
    best, room = 0.0, _MAX_COMPARISONS
    for right in rights:
        best = max(best, (_in_order(given, right) - 1) / max(1, len(given) - 1, len(right) - 1))
        if (room := room - min(len(given), _MAX_COMPARED) * min(len(right), _MAX_COMPARED)) < 0:
            break
    return best


def tally(wrong: int, asked: int) -> Feedback:
    return Feedback(Mark.NOTE, f"Right answers: {asked - wrong} of {asked}.")


def common_prefix(first: Sequence[object], second: Sequence[object]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((index for index, (one, other) in pairs if one != other), min(len(first), len(second)))


def _in_order(first: Sequence[Hashable], second: Sequence[Hashable]) -> int:
    """The length of the longest common subsequence."""
    start = common_prefix(first, second)
    first, second = first[start : start + _MAX_COMPARED], second[start : start + _MAX_COMPARED]
    row = [0] * (len(second) + 1)
    for item in first:
        above, row = row, [0]
        for index, other in enumerate(second):
            row.append(above[index] + 1 if item == other else max(above[index + 1], row[index]))
    return start + row[-1]
