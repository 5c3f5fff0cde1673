"""Every verdict is a new row. The earlier ones stay."""

import grader
from courses.models import Mistake, Submission, Verdict


def add_verdict(submission: Submission, result: grader.Verdict, engine_version: str) -> None:
    """Makes it the one that counts. Call it in a transaction."""
    verdict = Verdict.objects.create(
        submission=submission,
        engine_version=engine_version,
        result=result.to_json(),
        score=result.score,
        status=result.status,
        passed=all(part.status in (grader.Status.CORRECT, grader.Status.NEEDS_MARKING) for part in result.parts),
    )
    Mistake.objects.bulk_create(Mistake(verdict=verdict, tag=tag.value) for tag in result.misconceptions)
    Submission.objects.filter(pk=submission.pk).update(verdict=verdict)
