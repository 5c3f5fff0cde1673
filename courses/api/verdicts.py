"""The shape of a verdict, as far as its reader may be shown it."""

from django.urls import reverse
from pydantic import BaseModel, Field

import grader
from courses.views.results import ShownPart


class Misconception(BaseModel):
    tag: str
    belief: str
    truth: str


class Feedback(BaseModel):
    """All of it is plain text."""

    mark: grader.Mark
    message: str
    details: tuple[str, ...]
    output: tuple[str, ...] = Field(description="What your code printed, or your prediction as it was read.")
    output_line: int | None = Field(description="The first wrong line of `output`, from 1.")
    misconception: Misconception | None
    blank: str = Field(description="The id of the blank that it is about, if any.")

    @classmethod
    def of(cls, item: grader.Feedback) -> "Feedback":
        tag = item.misconception
        return cls(
            mark=item.mark,
            message=item.message,
            details=item.details,
            output=item.output,
            output_line=item.output_line,
            misconception=Misconception(tag=tag.value, belief=tag.belief, truth=tag.truth) if tag else None,
            blank=item.blank,
        )


class StaffMark(BaseModel):
    marker: str
    score: float
    comment: str


class PartResult(BaseModel):
    part: str
    title: str
    status: grader.Status
    score: float
    feedback: list[Feedback]
    staff_mark: StaffMark | None
    trace: str | None = Field(description="The path of the run that shows the mistake, if there is one.")

    @classmethod
    def of(cls, shown: ShownPart, submission: int) -> "PartResult":
        result, mark = shown.result, shown.mark
        return cls(
            part=result.part,
            title=shown.title,
            status=result.status,
            score=result.score,
            feedback=[Feedback.of(item) for item in result.feedback],
            staff_mark=StaffMark(marker=str(mark.marker), score=mark.score, comment=mark.comment) if mark else None,
            trace=reverse("api:trace", args=[submission, result.part]) if shown.has_replay else None,
        )


class Score(BaseModel):
    status: grader.Status
    score: float = Field(description="From 0 to 1, before any penalty for lateness.")


class Verdict(Score):
    parts: list[PartResult] | None = Field(description="Null while the feedback is held back.")
