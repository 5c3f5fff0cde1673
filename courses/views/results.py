"""What the exercise's page, the submission's page, their updates and the API all say about a verdict."""

from dataclasses import dataclass

import grader
from courses import revealing
from courses.assignments.standing import standing_in
from courses.disputes import reporting
from courses.models import Mark, Submission, User, Variant
from courses.side_runs import replays

RECENT = 5


@dataclass(frozen=True)
class ShownPart:
    title: str
    result: grader.PartResult
    mark: Mark | None
    has_replay: bool


def variant_context(variant: Variant, reader: User) -> dict[str, object]:
    explanations, revealed = _explanations(variant.instance), revealing.is_revealed(variant, reader)
    return {
        "course": variant.version.exercise.course,
        "version": variant.version,
        "variant": variant,
        "standing": standing_in(variant.student, variant.assigned_id) if variant.assigned_id else None,
        "revealed": revealed,
        "is_explained": bool(explanations),
        "explanations": explanations if revealed else [],
    }


def result_context(shown: Submission, reader: User) -> dict[str, object]:
    exercise = shown.version.exercise
    results = shown_parts(shown, reader)
    others = Submission.objects.filter(student=shown.student_id, version__exercise=exercise).exclude(pk=shown.pk)
    return variant_context(shown.variant, reader) | {
        "submission": shown,
        "results": results,
        "unscored": revealing.unscored(reader, exercise.course) if reader.pk == shown.student_id else (),
        "replays": [each for each in results if each.has_replay],
        # These are lazy, and a pending result does not use them.
        "thread": reporting.thread(shown),
        "verdicts": shown.verdicts.select_related("regraded__regrade__applied_by").defer("result").order_by("-pk"),
        "others": others.select_related("verdict", "variant").defer("answer", "verdict__result", "variant__data")[
            :RECENT
        ],
        "following": exercise.course.exercises.exclude(current=None).filter(position__gt=exercise.position),
    }


def shown_explanations(variant: Variant, reader: User) -> list[tuple[str, str]]:
    """Titles and texts. None until they are revealed."""
    explanations = _explanations(variant.instance)
    return explanations if explanations and revealing.is_revealed(variant, reader) else []


def _explanations(instance: grader.Instance) -> list[tuple[str, str]]:
    written = [("", instance.explanation), *((part.title, part.explanation) for part in instance.parts)]
    return [(title, text) for title, text in written if text]


def shown_parts(shown: Submission, reader: User) -> list[ShownPart]:
    """None while the feedback is held back."""
    if not (shown.verdict and revealing.shows_feedback(shown.variant, reader)):
        return []
    titles = {part.id: part.title for part in shown.variant.instance.parts}
    marks = {mark.part: mark for mark in shown.marks.select_related("marker")}
    replayed, parts = replays.available(shown.verdict), shown.verdict.content.parts
    return [ShownPart(titles[each.part], each, marks.get(each.part), each.part in replayed) for each in parts]
