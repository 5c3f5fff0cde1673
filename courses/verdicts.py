"""Every verdict is a new row. The earlier ones stay."""

from django.db.models import F

import grader
from courses.models import Mistake, Submission, Verdict


def add_verdict(
    submission: Submission, result: grader.Verdict, engine_version: str, fingerprint: str | None = None
) -> Verdict:
    """Makes it the one that counts. Call it in a transaction."""
    verdict = unsaved_verdict(submission, result, engine_version)
    verdict.fingerprint = fingerprint
    verdict.save()
    Mistake.objects.bulk_create(Mistake(verdict=verdict, tag=tag.value) for tag in result.misconceptions)
    Submission.objects.filter(pk=submission.pk).update(verdict=verdict)
    return verdict


def unsaved_verdict(submission: Submission, result: grader.Verdict, engine_version: str) -> Verdict:
    return Verdict(
        submission=submission,
        engine_version=engine_version,
        result=result.to_json(),
        score=result.score,
        status=result.status,
        passed=all(part.status in (grader.Status.CORRECT, grader.Status.NEEDS_MARKING) for part in result.parts),
    )


def locked_verdict(submission: Submission) -> Verdict:
    """The one that counts. Until the transaction ends, no one else builds a new one on it."""
    submission.student.lock()
    return Verdict.objects.get(submission=submission, submission__verdict=F("pk"))
