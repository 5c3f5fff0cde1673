"""What the exercise's page, the submission's page, their updates and the API all say about a verdict."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.functional import SimpleLazyObject

import grader
from courses.disputes import reporting
from courses.models import Mark, Submission, User, Variant, Verdict
from courses.prepared import prepared
from courses.revealing import Sight
from courses.side_runs import replays

RECENT = 5


@dataclass(frozen=True)
class ShownPart:
    title: str
    result: grader.PartResult
    mark: Mark | None
    has_replay: bool


def variant_context(variant: Variant, reader: User) -> dict[str, object]:
    return _context(Sight(variant, reader))


def result_context(shown: Submission, reader: User) -> dict[str, object]:
    sight = Sight(shown.variant, reader)
    exercise, results = shown.version.exercise, shown_parts(shown, sight)
    return _context(sight) | {
        "submission": shown,
        "results": results,
        "unscored": sight.unscored,
        "replays": [each for each in results if each.has_replay],
        # These are lazy, and a pending result does not use them.
        "thread": SimpleLazyObject(lambda: reporting.thread(shown)),
        "verdicts": SimpleLazyObject(lambda: _verdicts(shown.pk)),
        "others": SimpleLazyObject(lambda: _others(shown.student_id, exercise.pk, shown.pk)),
        "following": lambda: exercise.course.exercises.exclude(current=None).filter(position__gt=exercise.position),
    }


def shown_explanations(variant: Variant, reader: User) -> list[tuple[str, str]]:
    """Titles and texts. None until they are revealed."""
    explanations = _explanations(variant.instance)
    return explanations if explanations and Sight(variant, reader).is_revealed else []


def _context(sight: Sight) -> dict[str, object]:
    variant, explanations = sight.variant, _explanations(sight.variant.instance)
    return {
        "course": variant.version.exercise.course,
        "version": variant.version,
        "variant": variant,
        "standing": sight.standing,
        "revealed": sight.is_revealed,
        "is_explained": bool(explanations),
        "explanations": explanations if sight.is_revealed else [],
    }


def _explanations(instance: grader.Instance) -> list[tuple[str, str]]:
    written = [("", instance.explanation), *((part.title, part.explanation) for part in instance.parts)]
    return [(title, text) for title, text in written if text]


def shown_parts(shown: Submission, sight: Sight) -> list[ShownPart]:
    """None while the feedback is held back."""
    if not (shown.verdict and sight.shows_feedback):
        return []
    titles = {part.id: part.title for part in shown.variant.instance.parts}
    marks = {mark.part: mark for mark in _marks(shown.pk)}
    replayed, parts = replays.available(shown.verdict), shown.verdict.content.parts
    return [ShownPart(titles[each.part], each, marks.get(each.part), each.part in replayed) for each in parts]


@prepared
def _marks(submission: int) -> QuerySet[Mark]:
    return Mark.objects.filter(submission=submission).select_related("marker")


@prepared
def _verdicts(submission: int) -> QuerySet[Verdict]:
    verdicts = Verdict.objects.filter(submission=submission).select_related("regraded__regrade__applied_by")
    return verdicts.defer("result").order_by("-pk")


@prepared
def _others(student: int, exercise: int, shown: int) -> QuerySet[Submission]:
    others = Submission.objects.filter(student=student, version__exercise=exercise).exclude(pk=shown)
    return others.select_related("verdict", "variant").defer("answer", "verdict__result", "variant__data")[:RECENT]
