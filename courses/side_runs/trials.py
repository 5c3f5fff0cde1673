"""Running code in the visible scenarios, which is no attempt."""

from dataclasses import asdict
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

import grader
from courses.assignments import exams
from courses.models import Trial, Variant
from courses.side_runs import results

#: For each student.
PER_MINUTE = 12


class TrialRefused(Exception):
    """The message is for the student."""


def add(variant: Variant, part: grader.Part, answer: grader.PartAnswer) -> Trial:
    """Raises `grader.AnswerError` or `TrialRefused`."""
    if variant.assigned and not exams.allows_trials(variant.assigned.assignment):
        raise TrialRefused("Running code is off in this exam.")
    whole = grader.Answer({part.id: answer})
    grader.check_answer(variant.instance, whole)
    with transaction.atomic():
        variant.student.lock()
        recent = Trial.objects.filter(created_at__gt=timezone.now() - timedelta(minutes=1))
        if recent.filter(variant__student=variant.student).count() >= PER_MINUTE:
            raise TrialRefused(f"You can run your code {PER_MINUTE} times a minute. Wait a moment, or submit it.")
        return variant.trials.create(part=part.id, answer=whole.to_json())


def perform(trial: Trial) -> None:
    results.save(trial, _compute(trial))


def _compute(trial: Trial) -> object:
    answer = grader.Answer.from_json(trial.answer).part(trial.part)
    return [asdict(run) for run in grader.run_scenarios(trial.variant.instance.part(trial.part), answer)]
