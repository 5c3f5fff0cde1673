"""Puts a workload into the database: the built-in course with an assignment for each unit, and its students.

Each exercise has an earlier version that differs in its prompt, and the variants are of that one. A new version keeps a
student's seed, so when a page is opened the site deals the very variant that the workload has an answer to.
"""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from itertools import cycle

from django.apps import apps
from django.conf import settings
from django.db import connection, transaction
from django.db.models import Count, OuterRef, Subquery
from django.test import Client
from django.utils import timezone

import grader
from benchmarks.workload import Work, course
from courses import ordering, publishing
from courses.fingerprints import digest
from courses.models import AssignedExercise, Enrolment, Exercise, Role, State, Submission, User, Variant, Verdict
from courses.verdicts import unsaved_verdict

STUDENTS = 1_000


@dataclass(frozen=True)
class Seat:
    work: Work
    variant: Variant


@transaction.atomic
def seat(work: list[Work]) -> list[Seat]:
    built_in, assigned = publishing.built_in_course(), {}
    terms = {"due_at": timezone.now() + timedelta(hours=2), "attempt_limit": 3}
    for position, entry in enumerate(course().values()):
        exercise = ordering.append(built_in, entry.slug, entry.unit, own=False)
        files = {**entry.content.files, "prompt.md": f"{entry.content.files.get('prompt.md', '')}\n\nA first draft."}
        publishing.publish(exercise, grader.Exercise.from_files(files))
        assignment = built_in.assignments.get_or_create(slug=entry.unit, title=entry.unit, defaults=terms)[0]
        assigned[entry.slug] = assignment.assigned.create(exercise=exercise, position=position)
    publishing.load_library(built_in)
    people = User.objects.bulk_create(User(username=f"student-{number}") for number in range(min(len(work), STUDENTS)))
    Enrolment.objects.bulk_create(Enrolment(course=built_in, user=user, role=Role.STUDENT) for user in people)
    variants = Variant.objects.bulk_create(
        Variant(
            student=student,
            assigned=assigned[each.slug],
            version=assigned[each.slug].version,
            seed=each.variant["seed"],
            data=each.variant,
        )
        for each, student in zip(work, cycle(people))
    )
    return list(map(Seat, work, variants))


def hand_out_newest_versions() -> None:
    AssignedExercise.objects.update(
        version=Subquery(Exercise.objects.filter(pk=OuterRef("exercise")).values("current"))
    )


def sign_in(student: User) -> dict[str, str]:
    """The cookies of a browser in which they have signed in."""
    client = Client()
    client.force_login(student)
    return {settings.SESSION_COOKIE_NAME: client.cookies[settings.SESSION_COOKIE_NAME].value}


def hand_in(seats: list[Seat], **fields: object) -> list[Submission]:
    """Saves the submissions, and tells no worker."""
    return Submission.objects.bulk_create(
        Submission(
            student_id=each.variant.student_id,
            version_id=each.variant.version_id,
            variant=each.variant,
            answer=each.work.answer,
            **fields,
        )
        for each in seats
    )


@transaction.atomic
def hand_in_graded(seats: list[Seat], verdicts: list[grader.Verdict]) -> None:
    pairs = zip(hand_in(seats, state=State.GRADED), verdicts, strict=True)
    Verdict.objects.bulk_create(unsaved_verdict(*pair, "an earlier engine") for pair in pairs)
    Submission.objects.update(verdict=Subquery(Verdict.objects.filter(submission=OuterRef("pk")).values("pk")))


def analyse() -> None:
    """Gives the planner the statistics that a database in use has: of every table that holds rows."""
    with connection.cursor() as cursor:
        for model in apps.get_models():
            if model._base_manager.exists():
                cursor.execute(f"ANALYZE {model._meta.db_table}")


def misgraded(seats: list[Seat], verdicts: int = 1) -> int:
    """How many of the answers are not stored as submitted, with that many verdicts and the expected one counting."""
    rows = Submission.objects.annotate(count=Count("verdicts")).filter(count__range=(1, verdicts))
    stored = Counter(map(digest, rows.values_list("student", "variant__data", "answer", "verdict__result")))
    wanted = Counter(digest((at.variant.student_id, at.work.variant, at.work.answer, at.work.verdict)) for at in seats)
    return max((wanted - stored).total(), Submission.objects.count() - len(seats))
