"""How a class fares at each exercise."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.db.models import Count, Min, Q

from courses.insight.answers import of_class
from courses.models import Course, Exercise


@dataclass
class Rates:
    """In students, but for `attempts`."""

    exercise: Exercise
    tried: int = 0
    solved: int = 0
    at_first_try: int = 0
    #: How many students made each number of attempts.
    by_attempts: Counter[int] = field(default_factory=Counter)

    @property
    def success(self) -> float:
        return self.solved / (self.tried or 1)

    @property
    def first_try_success(self) -> float:
        return self.at_first_try / (self.tried or 1)

    @property
    def attempts(self) -> int:
        return sum(attempts * students for attempts, students in self.by_attempts.items())

    @property
    def mean_attempts(self) -> float:
        return self.attempts / (self.tried or 1)

    def spread(self, most: int = 5) -> list[tuple[str, int, float]]:
        """A label, a count of students and their share, for each number of attempts."""
        counts: dict[int, int] = defaultdict(int)
        for attempts, students in self.by_attempts.items():
            counts[min(attempts, most)] += students
        labels = {n: f"{n} or more" if n == most else str(n) for n in range(1, most + 1)}
        return [(label, counts[n], counts[n] / (self.tried or 1)) for n, label in labels.items()]


def rates(course: Course, exercises: Iterable[Exercise]) -> list[Rates]:
    found = {exercise.pk: Rates(exercise) for exercise in exercises}
    answers = of_class(course).filter(version__exercise__in=found)
    rows = answers.values_list("version__exercise", "student").annotate(
        attempts=Count("pk"), first=Min("pk"), passed=Min("pk", filter=Q(verdict__status="correct"))
    )
    for exercise, _, attempts, first, passed in rows:
        each = found[exercise]
        each.tried += 1
        each.solved += passed is not None
        each.at_first_try += passed == first
        each.by_attempts[attempts] += 1
    return list(found.values())
