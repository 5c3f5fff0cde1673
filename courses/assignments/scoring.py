"""Scores from attempts and terms. None is stored, so each follows a change of deadline, weight or penalty."""

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from math import ceil
from typing import NamedTuple

import grader
from courses.assignments.rulings import WHOLE
from courses.assignments.terms import Terms
from courses.models import Counts

#: Of the submissions that are `Attempt`s. One that is undecided joins them when staff have marked it.
SCORED_STATUSES = frozenset(grader.Status) - {grader.Status.UNDECIDED}


class Attempt(NamedTuple):
    submitted_at: datetime
    score: float  # from 0 to 1, before any penalty


def penalty(terms: Terms, submitted_at: datetime) -> float:
    """The share of its score that an attempt loses."""
    if submitted_at <= terms.due_at:
        return 0
    return min(ceil((submitted_at - terms.due_at) / timedelta(days=1)) * terms.assignment.late_penalty / 100, 1)


def worth(terms: Terms, attempt: Attempt) -> float:
    return attempt.score * (1 - penalty(terms, attempt.submitted_at))


def counted(terms: Terms, attempts: Iterable[Attempt]) -> Attempt | None:
    """The one of a student's attempts at an exercise that gives its score."""
    in_time = sorted(attempt for attempt in attempts if attempt.submitted_at <= terms.closes_at)
    if terms.assignment.counts == Counts.LAST:
        return in_time[-1] if in_time else None
    return max(in_time, key=lambda attempt: worth(terms, attempt), default=None)


def exercise_score(terms: Terms, attempts: Iterable[Attempt]) -> float | None:
    """From 0 to 1, after the penalty. None if no attempt counts."""
    attempt = counted(terms, attempts)
    return worth(terms, attempt) if attempt else None


def weighted(terms: Terms, scores: Mapping[int, float | None]) -> float:
    """From 0 to 1. `scores` is by `AssignedExercise` id, and a missing one is 0. Overrides come first."""
    ruled, weights = terms.rulings.scores, terms.counted_weights
    if WHOLE in ruled:
        return ruled[WHOLE]
    earned = sum(ruled.get(assigned, scores.get(assigned) or 0) * weight for assigned, weight in weights.items())
    return earned / (sum(weights.values()) or 1)


def assignment_score(terms: Terms, attempts: Mapping[int, Iterable[Attempt]]) -> float:
    """From 0 to 1. `attempts` is by `AssignedExercise` id."""
    return weighted(terms, {assigned: exercise_score(terms, each) for assigned, each in attempts.items()})
