"""What a regrade makes of one submission."""

from dataclasses import replace

import grader
from courses import explorations, fingerprints
from courses.disputes import accepting
from courses.models import ExerciseVersion, Regrade, Submission

#: A result for each part that could be graded again, before any marks.
Fresh = tuple[grader.PartResult, ...]

_CREDITED = grader.Feedback(grader.Mark.PASS, "This question has since been changed, so your answer gets full marks.")


def fingerprint(submission: Submission) -> str:
    """Two seeds often give the same variant, so the seed is left out."""
    return fingerprints.digest([submission.version_id, submission.variant.data | {"seed": 0}, submission.answer])


def grade_again(submission: Submission, version: ExerciseVersion) -> Fresh:
    """Runs the simulator. A part that the version no longer asks in the same way is left out."""
    with explorations.shared():
        return _grade_again(submission, version)


def _grade_again(submission: Submission, version: ExerciseVersion) -> Fresh:
    asked, answer = submission.variant.instance, grader.Answer.from_json(submission.answer)
    if submission.version_id == version.pk:
        return grader.grade(asked, answer).parts
    try:
        made = grader.make_variant(version.content, submission.variant.seed)
    except grader.ExerciseError:  # the version is unsound with this seed
        return ()
    # As if stored, like the one that was asked: a default of 5 comes back as 5.0, which has another fingerprint.
    now = grader.instantiate(version.content, grader.Variant.from_json(made.to_json()))
    earlier = {part.id: part for part in asked.parts}
    fitting = [part for part in now.parts if part.id in earlier and _fits(earlier[part.id], part)]
    return tuple(filter(None, (_grade_part(earlier[part.id], part, answer.part(part.id)) for part in fitting)))


def is_outdated(submission: Submission, fresh: Fresh) -> bool:
    return len(fresh) < len(submission.variant.data["questions"])


def revised(
    submission: Submission, counted: grader.Verdict | None, fresh: Fresh, if_changed: str, accepted: set[str]
) -> grader.Verdict | None:
    """The verdict to put in place of the one that counts, or None if every part would score the same.

    None counts where the grader failed. Then a part that cannot be graded again goes to staff.
    """
    marks = {mark.part: mark.score for mark in submission.marks.all()}
    new = {part.part: part for part in fresh}

    def chosen(part: grader.PartResult) -> grader.PartResult:
        again = new.get(part.part, part)
        return replace(part, weight=again.weight) if again.waits_for_staff or part.part in marks else again

    if counted:
        result = grader.Verdict(tuple(map(chosen, counted.parts)))
    else:
        result = grader.Verdict(
            tuple(new.get(part.id) or _for_staff(part) for part in submission.variant.instance.parts)
        )
    if if_changed == Regrade.IfChanged.CREDIT:
        answer = grader.Answer.from_json(submission.answer)
        answered = {part.part for part in result.parts if answer.part(part.part)}
        result = accepting.with_full_marks(result, answered - new.keys() - marks.keys(), _CREDITED)
    result = accepting.with_accepted(submission, result, accepted)
    return None if counted and _scores(result) == _scores(counted) else result


def _for_staff(part: grader.Part) -> grader.PartResult:
    return replace(
        grader.PartResult.cannot_tell("The question has since been changed."), part=part.id, weight=part.weight
    )


def _fits(asked: grader.Part, now: grader.Part) -> bool:
    """Code can be run against new checks, and words are for staff to judge. Other answers are about one program."""
    if isinstance(now.question, grader.CodeQuestion | grader.WrittenQuestion):
        return asked.kind == now.kind
    return fingerprints.of_question(asked) == fingerprints.of_question(now)


def _asks_for_other_code(asked: grader.Part, now: grader.Part) -> bool:
    """The student was shown another program, and even its solution would not do for this one."""
    if not isinstance(now.question, grader.CodeQuestion) or asked.program == now.program:
        return False
    return grader.grade_part(now, grader.right_answer(asked)).score < 1


def _grade_part(asked: grader.Part, now: grader.Part, answer: grader.PartAnswer) -> grader.PartResult | None:
    try:
        result = grader.grade_part(now, answer)
        if result.score < 1 and _asks_for_other_code(asked, now):
            return None
    except grader.AnswerError:  # such as code for a file that can no longer be edited
        return None

    def can_be_shown(replay: grader.Replay) -> bool:
        """The submission's page replays the version that was answered, which may not have this run."""
        try:
            return grader.replayed_program(asked, answer, replay) == grader.replayed_program(now, answer, replay)
        except grader.AnswerError:
            return False

    feedback = (
        item if item.replay and can_be_shown(item.replay) else replace(item, replay=None) for item in result.feedback
    )
    return replace(result, feedback=tuple(feedback))


def _scores(verdict: grader.Verdict) -> list[tuple[float, float, grader.Status]]:
    return [(part.score, part.weight, part.status) for part in verdict.parts]
