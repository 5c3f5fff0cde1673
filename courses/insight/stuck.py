"""Who keeps getting an exercise wrong."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Max, Q
from django.utils import timezone

import grader
from courses.insight.answers import of_class
from courses.models import Course, Enrolment

WRONG_ANSWERS = 3
DAYS = 14


@dataclass(frozen=True)
class Snag:
    title: str
    wrong_answers: int
    last_submission: int


@dataclass(frozen=True)
class Stuck:
    person: Enrolment
    snags: list[Snag]


def stuck(course: Course) -> list[Stuck]:
    """Those with `WRONG_ANSWERS` to an exercise in the last `DAYS`, and no right one in that time. Worst first."""
    since = timezone.now() - timedelta(days=DAYS)
    recent = of_class(course).filter(version__exercise__course=course, submitted_at__gte=since)
    rows = recent.values_list("student", "version__exercise").annotate(
        wrong=Count("pk", filter=Q(verdict__status=grader.Status.WRONG)),
        right=Count("pk", filter=Q(verdict__passed=True)),
        last=Max("pk"),
    )
    titles = dict(course.exercises.exclude(current=None).values_list("pk", "current__title"))
    snags: dict[int, list[Snag]] = {}
    for student, exercise, wrong, _, last in rows.filter(wrong__gte=WRONG_ANSWERS, right=0).order_by("-last"):
        if exercise in titles:
            snags.setdefault(student, []).append(Snag(titles[exercise], wrong, last))
    people = course.enrolments.filter(user__in=snags).select_related("user").order_by("name", "pk")
    return sorted((Stuck(person, snags[person.user_id]) for person in people), key=lambda each: -len(each.snags))
