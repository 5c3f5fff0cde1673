"""Answers that staff accept from everyone, whatever the grader says."""

from collections.abc import Iterable
from dataclasses import replace

from django.db import transaction

import grader
from courses import fingerprints
from courses.models import Acceptance, Submission, User
from courses.prepared import prepared
from courses.verdicts import add_verdict, locked_verdict

_ACCEPTED = grader.Feedback(grader.Mark.PASS, "The course’s staff have accepted this answer.")


def accepted_answers(exercise_id: int) -> set[str]:
    """Their fingerprints."""
    newest = dict(_acceptances(exercise_id))
    return {fingerprint for fingerprint, is_withdrawn in newest.items() if not is_withdrawn}


def accepted_parts(submission: Submission, accepted: set[str] | None = None) -> set[str]:
    """A caller with many submissions to one exercise can read its `accepted_answers` once."""
    if accepted is None:
        accepted = accepted_answers(submission.variant.version.exercise_id)
    parts = submission.variant.instance.parts if accepted else ()
    return {part.id for part in parts if _fingerprint(submission, part.id) in accepted}


def with_accepted(submission: Submission, result: grader.Verdict, accepted: set[str] | None = None) -> grader.Verdict:
    return with_full_marks(result, accepted_parts(submission, accepted), _ACCEPTED)


def with_full_marks(result: grader.Verdict, parts: set[str], why: grader.Feedback) -> grader.Verdict:
    def raised(part: grader.PartResult) -> grader.PartResult:
        return replace(part, score=1.0, status=grader.Status.CORRECT, feedback=(why,), complete=True)

    return grader.Verdict(tuple(raised(p) if p.part in parts and p.score < 1 else p for p in result.parts))


@transaction.atomic
def accept(submission: Submission, part: str, author: User, reason: str) -> int:
    """For later submissions too. Returns how many of those so far got a new verdict."""
    exercise, fingerprint = submission.version.exercise, _fingerprint(submission, part)
    exercise.acceptances.create(fingerprint=fingerprint, reason=reason, author=author)
    wanted = fingerprints.essence(_answer(submission.answer, part))
    unsolved = Submission.objects.filter(version__exercise=exercise, verdict__score__lt=1)
    answers = unsolved.values_list("pk", "answer")
    alike = [pk for pk, answer in answers if fingerprints.essence(_answer(answer, part)) == wanted]
    raised = 0
    # In order of student, so that two of these take their locks in the same order.
    for each in unsolved.filter(pk__in=alike).select_related("variant__version", "student").order_by("student"):
        counted = locked_verdict(each)
        if (result := with_accepted(each, counted.content)) != counted.content:
            add_verdict(each, result, counted.engine_version)
            raised += 1
    return raised


def withdraw(submission: Submission, part: str, author: User, reason: str) -> None:
    """The verdicts that it gave stand until the exercise is regraded."""
    submission.version.exercise.acceptances.create(
        fingerprint=_fingerprint(submission, part), is_withdrawn=True, reason=reason, author=author
    )


@prepared
def _acceptances(exercise: int) -> Iterable[tuple[str, bool]]:
    return Acceptance.objects.filter(exercise=exercise).values_list("fingerprint", "is_withdrawn")


def _fingerprint(submission: Submission, part: str) -> str:
    return fingerprints.of_answer(submission.variant.instance.part(part), _answer(submission.answer, part))


def _answer(stored: object, part: str) -> grader.PartAnswer:
    return grader.Answer.from_json(stored).part(part)
