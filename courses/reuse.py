"""Code that has been graded for the same program, byte for byte and by the same grader, is not run again."""

from collections.abc import Iterable
from typing import Any

import grader
from courses import explorations, fingerprints
from courses.models import Submission, Verdict
from courses.prepared import prepared
from grader.shelf import edition


def grade(submission: Submission) -> grader.Verdict:
    """What `grader.grade` says of it. Other kinds of part are quicker to grade than to look up."""
    instance, answer = submission.variant.instance, grader.Answer.from_json(submission.answer)
    with explorations.shared():
        if not ((key := fingerprint(submission)) and (earlier := _result(key))):
            return grader.grade(instance, answer)
        kept = {each.part: each for each in grader.Verdict.from_json(earlier[0]).parts}
        return grader.Verdict(
            tuple(
                kept[part.id] if part.kind == "code" else grader.grade_part(part, answer.part(part.id))
                for part in instance.parts
            )
        )


def fingerprint(submission: Submission) -> str | None:
    """Of all that decides the results of its code parts. None if it has none."""
    variant = submission.variant.data
    code = {
        id_: [each, submission.answer.get(id_)] for id_, each in variant["questions"].items() if each["kind"] == "code"
    }
    program = submission.variant.version_id, variant["parameters"], variant["generated"]
    return fingerprints.digest([edition(), program, code]) if code else None


@prepared
def _result(key: str) -> Iterable[dict[str, Any]]:
    return Verdict.objects.filter(fingerprint=key).values_list("result", flat=True)[:1]
