"""Running code in the visible scenarios, which is no attempt."""

from dataclasses import asdict

from django.db import transaction

import grader
from courses.assignments import exams
from courses.models import Trial, Variant
from courses.rate_limits import Rate
from courses.side_runs import results

#: For each student.
RATE = Rate("run your code", 12)


class TrialRefused(Exception):
    """The message is for the student."""


def add(variant: Variant, part: grader.Part, answer: grader.PartAnswer) -> Trial:
    """Raises `grader.AnswerError`, `TrialRefused` or `TooFastError`."""
    if variant.assigned and not exams.allows_trials(variant.assigned.assignment):
        raise TrialRefused("Running code is off in this exam.")
    whole = grader.Answer({part.id: answer})
    grader.check_answer(variant.instance, whole)
    with transaction.atomic():
        variant.student.lock()
        RATE.check_rows(Trial.objects.filter(variant__student=variant.student))
        return variant.trials.create(part=part.id, answer=whole.to_json())


def perform(trial: Trial) -> None:
    results.save(trial, _compute(trial))


def _compute(trial: Trial) -> object:
    answer = grader.Answer.from_json(trial.answer).part(trial.part)
    return [asdict(run) for run in grader.run_scenarios(trial.variant.instance.part(trial.part), answer)]
