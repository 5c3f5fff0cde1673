"""The rules for handing in an answer."""

from functools import partial

from django.db import transaction

import grader
from courses.models import ExerciseVersion, Submission, User
from courses.tasks import enqueue


def submit(student: User, version: ExerciseVersion, answer: grader.Answer) -> Submission:
    """Raises `grader.AnswerError`, and saves nothing, if the answer cannot be read."""
    grader.check_answer(version.instance, answer)
    submission = Submission.objects.create(student=student, version=version, answer=answer.to_json())
    transaction.on_commit(partial(enqueue, submission.pk))
    return submission
