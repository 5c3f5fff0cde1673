"""What staff can do about a dispute. Whatever they do, the student gets a reply."""

from dataclasses import dataclass
from enum import StrEnum

from django.db import transaction
from django.template.defaultfilters import pluralize

from courses.disputes import accepting
from courses.gradebook import overriding
from courses.models import Dispute, Enrolment, Override, Submission, User
from courses.templatetags.text import percent


class Action(StrEnum):
    REPLY = "reply"
    OVERRIDE = "override"
    ACCEPT = "accept"
    WITHDRAW = "withdraw"
    VOID = "void"


@dataclass(frozen=True)
class Remedy:
    action: Action
    label: str
    part: str = ""

    @property
    def key(self) -> str:
        return f"{self.action}:{self.part}" if self.part else self.action.value


def remedies(submission: Submission, staff: Enrolment) -> list[Remedy]:
    """Only an instructor decides for the whole class. Practice has no score to override or void."""
    assigned = submission.variant.assigned
    found = [Remedy(Action.REPLY, "Only reply")]
    if assigned:
        found.append(Remedy(Action.OVERRIDE, "Override this student’s score for the exercise"))
    if staff.is_instructor:
        found += _about_answers(submission)
        if assigned:
            found.append(Remedy(Action.VOID, f"Void the exercise in {assigned.assignment}, for everyone"))
    return found


@transaction.atomic
def settle(dispute: Dispute, remedy: Remedy, author: User, text: str, score: float | None = None) -> str:
    """`text` is the reply, and the reason that is kept with any change. Returns what staff should be told."""
    submission, assigned = dispute.submission, dispute.submission.variant.assigned
    outcome, note = "", "The reply is saved."
    match remedy.action:
        case Action.OVERRIDE:
            assert assigned
            assert score is not None
            overriding.override(assigned, submission.student, Override.Action.SCORE, author, text, score)
            outcome = f"The score for this exercise was set to {percent(score)}."
        case Action.ACCEPT:
            raised = accepting.accept(submission, remedy.part, author, text)
            outcome = "This answer was accepted for everyone."
            note += f" {raised} submission{pluralize(raised)} got a new verdict."
        case Action.WITHDRAW:
            accepting.withdraw(submission, remedy.part, author, text)
            outcome = "This answer is no longer accepted."
            note += " The verdicts that it gave stand until you regrade the exercise."
        case Action.VOID:
            assert assigned
            overriding.override(assigned, None, Override.Action.EXCUSE, author, text)
            outcome = "The exercise was voided, so it counts for nobody."
    dispute.replies.create(outcome=outcome, text=text, author=author)
    return note


def _about_answers(submission: Submission) -> list[Remedy]:
    results = submission.verdict.content.parts if submission.verdict else ()
    accepted, found = accepting.accepted_parts(submission), []
    for number, result in enumerate(results, 1):
        answer = f"the answer to part {number}" if len(results) > 1 else "this answer"
        if result.part in accepted:
            found.append(Remedy(Action.WITHDRAW, f"Stop accepting {answer}", result.part))
        elif result.score < 1 and submission.answer.get(result.part):
            found.append(Remedy(Action.ACCEPT, f"Accept {answer} for everyone", result.part))
    return found
