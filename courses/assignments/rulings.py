"""The overrides that are in force."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

from django.db.models import Q

from courses.models import Override
from courses.prepared import prepared

#: In place of an `AssignedExercise`'s id: the assignment as a whole.
WHOLE = None


@dataclass(frozen=True)
class Rulings:
    """For one student in one assignment, by `AssignedExercise` id or `WHOLE`."""

    scores: Mapping[int | None, float] = field(default_factory=dict)
    excused: frozenset[int | None] = frozenset()
    void: frozenset[int | None] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.scores or self.excused or self.void)

    def leaves_out(self, assigned: int) -> bool:
        return assigned in self.excused or assigned in self.void


class RulingsBook:
    """Everyone's for some assignments, or with `only` one user's. It makes one query."""

    def __init__(self, assignments: Collection[int], only: int | None = None) -> None:
        self._newest: dict[tuple[int, int | None], dict[int | None, tuple[str, float | None]]] = defaultdict(dict)
        for assignment, student, assigned, action, score in _overrides(list(assignments), only):
            self._newest[assignment, student][assigned] = action, score
        self._usual = {pk: Rulings(void=self._excused(pk, None)) for pk in assignments}

    def of(self, assignment: int, student: int | None) -> Rulings:
        """With no student, those that hold for everyone."""
        usual = self._usual[assignment]
        if not (student and (own := self._newest.get((assignment, student)))):
            return usual
        scores = {work: score for work, (_, score) in own.items() if score is not None}
        return Rulings(scores, self._excused(assignment, student), usual.void)

    def _excused(self, assignment: int, student: int | None) -> frozenset[int | None]:
        newest = self._newest.get((assignment, student), {})
        return frozenset(work for work, (action, _) in newest.items() if action == Override.Action.EXCUSE)


@prepared
def _overrides(
    assignments: list[int], only: int | None
) -> Iterable[tuple[int, int | None, int | None, str, float | None]]:
    rows = Override.objects.filter(assignment__in=assignments)
    if only:
        rows = rows.filter(Q(student=only) | Q(student=None))
    return rows.values_list("assignment", "student", "assigned", "action", "score")
