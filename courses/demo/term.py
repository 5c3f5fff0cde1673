"""Plays a term through the same rules as the pages: every answer is submitted, and graded by the simulator."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from itertools import groupby
from random import Random

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import F
from django.utils import timezone

import grader
from courses import assigning, grading, publishing, submitting, variants
from courses.demo import answers
from courses.disputes import reporting
from courses.models import AssignedExercise, Course, Role, Submission, User
from courses.roster import founding

#: From the start of each unit. An assignment is set from them.
_EXERCISES_PER_UNIT = 3
_ATTEMPTS = 4
_REPORT = "This is a sample report: I think that my answer is right."


@transaction.atomic
def set_up(instructor: User) -> Course:
    """A new course with the built-in exercises, and an open assignment for each unit."""
    course = founding.create_course(instructor, "Demo class", "UTC")
    publishing.load_library(course)
    for week, (_, exercises) in enumerate(groupby(course.exercises.all(), lambda exercise: exercise.unit), 1):
        weights = {exercise.slug: 5 for exercise in list(exercises)[:_EXERCISES_PER_UNIT]}
        assigning.assign(course, f"Week {week}", weights, timezone.now() + timedelta(days=3), _ATTEMPTS)
    for name in ("Section A", "Section B"):
        course.sections.create(name=name)
    return course


def study(course: Course, students: int) -> Iterator[User]:
    """Enrols each student and does their work, and then yields them. None has a password."""
    sections = list(course.sections.all())
    work = list(AssignedExercise.objects.filter(assignment__course=course).select_related("version"))
    for number in range(1, students + 1):
        login, chance = f"{course.slug}-{number:04}", Random(number)
        student = User.objects.create(username=login, password=make_password(None))
        details = {"name": f"Student {number:04}", "email": f"{login}@example.com", "student_id": f"{number:06}"}
        course.enrolments.create(user=student, role=Role.STUDENT, section=sections[number % len(sections)], **details)
        skill = chance.uniform(0.15, 0.9)
        for assigned in work:
            if chance.random() < 0.9:
                _attempt(student, assigned, skill, chance)
        yield student


def age(course: Course) -> None:
    """Moves all but the last assignment into the past, a week apart, so that some work is late."""
    now, handed = timezone.now(), Submission.objects.filter(version__exercise__course=course)
    for weeks, assignment in enumerate(list(course.assignments.order_by("-pk"))[1:], 1):
        assignment.due_at = now + timedelta(days=3, weeks=-weeks)
        assignment.closes_at, assignment.late_penalty = assignment.due_at + timedelta(days=2), 10
        assignment.save()
        its = handed.filter(variant__assigned__assignment=assignment)
        its.update(submitted_at=F("submitted_at") - timedelta(weeks=weeks))
        late = course.enrolments.filter(student_id__endswith=str(weeks * 3 % 10)).values("user")
        its.filter(student__in=late).update(submitted_at=F("submitted_at") + timedelta(days=3, hours=12))


def _attempt(student: User, assigned: AssignedExercise, skill: float, chance: Random) -> None:
    variant = variants.current(student, assigned.version, assigned)
    right = answers.right(variant.instance)
    for _ in range(_ATTEMPTS):
        answer = right if chance.random() < skill else answers.slip(variant.instance, right, chance)
        with suppress(grader.AnswerError, submitting.ClosedError):
            submission = submitting.submit(variant, answer, at=timezone.now())
            grading.grade(submission.pk)  # unless a worker of the running site is quicker
            if answer is right:
                return
            if chance.random() < 0.02:
                reporting.report(submission, _REPORT)
