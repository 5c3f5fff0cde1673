"""Bulk-loads a course. A few answers to each built-in exercise are really graded, and the class's are copies."""

from datetime import timedelta
from functools import cache
from itertools import cycle, islice
from random import Random
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import OuterRef, Subquery
from django.utils import timezone

import grader
import simulator
from benchmarks.workload import course as built_in
from courses import ordering, publishing
from courses.demo import answers
from courses.models import (
    AssignedExercise,
    Course,
    Dispute,
    Enrolment,
    Mistake,
    Override,
    Regrade,
    RegradeItem,
    Role,
    State,
    Submission,
    User,
    Variant,
    Verdict,
)

EXERCISES_PER_ASSIGNMENT = 5
_SLIPS = 3


class Graded(NamedTuple):
    answer: dict[str, Any]
    result: dict[str, Any]


@transaction.atomic
def load(slug: str, students: int, exercises: int, submissions: int) -> None:
    chance, course = Random(0), Course.objects.create(slug=slug, title=slug.title())
    instructor = User.objects.create(username=f"{slug}-instructor")
    course.enrolments.create(user=instructor, role=Role.INSTRUCTOR)
    people = _enrol(course, students)
    for number, assigned in enumerate(_set_work(course, exercises)):
        _hand_in(assigned, people, len(range(number, submissions, exercises)), chance)
    _add_staffs_work(course, instructor, people)


def _enrol(course: Course, count: int) -> list[User]:
    people = User.objects.bulk_create(User(username=f"{course.slug}-{number:04}") for number in range(count))
    sections = cycle([course.sections.create(name=f"Section {letter}") for letter in "ABCD"])
    Enrolment.objects.bulk_create(
        Enrolment(
            course=course,
            user=user,
            role=Role.STUDENT,
            section=next(sections),
            name=f"Student {number:04}",
            email=f"{user.username}@example.com",
        )
        for number, user in enumerate(people)
    )
    return people


def _set_work(course: Course, count: int) -> list[AssignedExercise]:
    """An assignment a week. The last is still open."""
    work, weeks = [], count // EXERCISES_PER_ASSIGNMENT
    for number, entry in enumerate(islice(cycle(built_in().values()), count)):
        exercise = ordering.append(course, f"{entry.slug}-{number}", entry.unit, own=False)
        publishing.publish(exercise, entry.content)
        week = number // EXERCISES_PER_ASSIGNMENT + 1
        due_at = timezone.now() + timedelta(days=1, weeks=week - weeks)
        terms = {"title": f"Week {week}", "due_at": due_at, "closes_at": due_at + timedelta(days=2), "late_penalty": 10}
        assignment = course.assignments.get_or_create(slug=f"week-{week}", defaults=terms)[0]
        work.append(assignment.assigned.create(exercise=exercise, position=number))
    return work


@cache
def _samples(content: grader.Exercise) -> tuple[dict[str, Any], list[Graded]]:
    """A variant, and answers to it. The first is right."""
    variant, chance = grader.make_variant(content), Random(0)
    instance = grader.instantiate(content, variant)
    right = answers.right(instance)
    given = [right, *(answers.slip(instance, right, chance) for _ in range(_SLIPS))]
    return variant.to_json(), [Graded(answer.to_json(), grader.grade(instance, answer).to_json()) for answer in given]


def _hand_in(assigned: AssignedExercise, people: list[User], count: int, chance: Random) -> None:
    version, due_at, engine = assigned.version, assigned.assignment.due_at, simulator.engine_version()
    data, samples = _samples(version.content)
    variants = Variant.objects.bulk_create(
        Variant(student=student, version=version, assigned=assigned, seed=0, data=data) for student in people
    )
    by = variants + chance.choices(variants, k=count - len(variants))
    graded = [samples[0] if chance.random() < 0.5 else chance.choice(samples[1:]) for _ in by]
    submissions = Submission.objects.bulk_create(
        Submission(
            student_id=variant.student_id,
            version=version,
            variant=variant,
            answer=each.answer,
            state=State.GRADED,
            submitted_at=due_at - timedelta(days=chance.uniform(-0.5, 6)),
        )
        for variant, each in zip(by, graded, strict=True)
    )
    verdicts = Verdict.objects.bulk_create(
        Verdict(
            submission=submission,
            engine_version=engine,
            result=each.result,
            score=each.result["score"],
            status=each.result["status"],
            passed=each is samples[0],
        )
        for submission, each in zip(submissions, graded, strict=True)
    )
    Mistake.objects.bulk_create(
        Mistake(verdict=verdict, tag=tag) for verdict in verdicts for tag in verdict.result["misconceptions"]
    )
    version.submissions.update(verdict=Subquery(Verdict.objects.filter(submission=OuterRef("pk")).values("pk")))


def _add_staffs_work(course: Course, instructor: User, people: list[User]) -> None:
    """An override for one student in ten, a report from one in five, and a dry run that changes half its answers."""
    assigned = AssignedExercise.objects.filter(assignment__course=course).earliest("pk")
    Override.objects.bulk_create(
        Override(assignment=assigned.assignment, student=each, action="score", score=1, reason="-", author=instructor)
        for each in people[::10]
    )
    handed = assigned.version.submissions.select_related("verdict").order_by("pk")
    Dispute.objects.bulk_create(Dispute(submission=each, message="A sample.") for each in handed[: len(people) : 5])
    regrade = assigned.version.regrades.create(author=instructor, stage=Regrade.Stage.READY, if_changed="keep")
    RegradeItem.objects.bulk_create(
        RegradeItem(
            regrade=regrade, submission_id=pk, state="different" if score < 1 else "same", before=score, after=1
        )
        for pk, score in handed.values_list("pk", "verdict__score")
    )
