"""Which misconceptions a class has shown, in which topics."""

from dataclasses import dataclass

from django.db.models import Count, F, Q

from courses.insight.answers import of_class
from courses.models import Course, Role
from grader import Misconception


@dataclass(frozen=True)
class Shown:
    misconception: Misconception
    students: int
    share: float  # of the class


def by_topic(course: Course, which: Q | None = None) -> dict[str, list[Shown]]:
    """In the verdicts that count, of the submissions that match. The commonest comes first."""
    size = course.enrolments.filter(role=Role.STUDENT).count()
    answers = of_class(course).filter(which or Q(), version__exercise__course=course)
    tagged = answers.annotate(tag=F("verdict__mistakes__tag")).filter(tag__in=[each.value for each in Misconception])
    rows = tagged.values_list("version__topic", "tag").annotate(students=Count("student", distinct=True))
    found: dict[str, list[Shown]] = {}
    for topic, tag, students in rows.order_by("-students", "tag"):
        found.setdefault(topic, []).append(Shown(Misconception(tag), students, students / size))
    return found
