"""The viewer's document for a verdict: the run that shows the mistake, opened at the first wrong step."""

from django.db.models import QuerySet

import grader
import simulator
from courses import jobs, revealing
from courses.models import Replay, Submission, User, Verdict
from courses.prepared import prepared
from courses.side_runs import results
from courses.viewer.document import Json, viewer_document


def available(verdict: Verdict) -> dict[str, grader.Feedback]:
    """By part, the first feedback that names a run. In another engine its step could be any step, so then none."""
    if verdict.engine_version != simulator.engine_version():
        return {}
    found = {part.part: [item for item in part.feedback if item.replay] for part in verdict.content.parts}
    return {part: items[0] for part, items in found.items() if items}


def ask_for(shown: Submission, part: str, reader: User) -> Replay | None:
    """As much of the run as the reader may see, started if need be. None if there is none for them."""
    sight = revealing.Sight(shown.variant, reader)
    if not (shown.verdict and part in available(shown.verdict) and sight.shows_feedback):
        return None
    made = [(each, False) for each in _made(shown.verdict.pk, part, sight.is_revealed)]
    row, is_new = made[0] if made else shown.verdict.replays.get_or_create(part=part, is_whole=sight.is_revealed)
    if is_new:
        jobs.start(row)
    elif not (row.is_pending or row.result):
        row.delete()  # so that asking again tries again
    return row


def still_pending(pk: str) -> Replay | None:
    """Only that it is pending, which tells nothing of whose it is, and so needs no check of who is asking."""
    rows = _progress(int(pk)) if pk.isdecimal() and len(pk) < 19 else []
    return next((row for row in rows if row.is_pending), None)


@prepared
def _progress(pk: int) -> QuerySet[Replay]:
    return Replay.objects.filter(pk=pk).only("state", "created_at")


@prepared
def _made(verdict: int, part: str, is_whole: bool) -> QuerySet[Replay]:
    return Replay.objects.filter(verdict=verdict, part=part, is_whole=is_whole)


def perform(row: Replay) -> None:
    results.save(row, _document(row))


def _document(row: Replay) -> Json:
    submission, feedback = row.verdict.submission, available(row.verdict)[row.part]
    assert feedback.replay
    part = submission.variant.instance.part(row.part)
    answer = grader.Answer.from_json(submission.answer).part(part.id)
    program = grader.replayed_program(part, answer, feedback.replay)
    run = simulator.simulate(program, schedule=feedback.replay.schedule)
    step = max(feedback.replay.event, 0)
    is_prediction = isinstance(part.question, grader.PredictionQuestion)
    return viewer_document(
        program,
        [simulator.Outcome(run, rare=False, explanation=())],
        material=part.authored.material,
        public=[*feedback.output, *answer.files.values()],
        step=step,
        cut=not row.is_whole and step < len(run.trace) - 1,
        answer=feedback.output if is_prediction and row.is_whole and feedback.output else None,
    )
