"""What the grader says about an answer. It is stored for ever in its JSON form: a new field needs a default."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from grader.misconceptions import Misconception
from simulator.results import Schedule

#: What an answer that is not wholly right scores at most, so that it never rounds to full marks.
_NEARLY = 0.99


class Status(StrEnum):
    CORRECT = "correct"
    WRONG = "wrong"  # the score may still be above 0
    NEEDS_MARKING = "needs-marking"  # it waits for staff, and counts as an attempt
    UNDECIDED = "undecided"  # the simulator cannot tell: it waits for staff, and is neither wrong nor an attempt


class Mark(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    NOTE = "note"


@dataclass(frozen=True)
class Replay:
    """The run that shows a mistake: `simulate(replayed_program(...), schedule)`. Never one of a hidden scenario."""

    schedule: Schedule = ()
    event: int = 0  # the index in its trace of the first wrong step
    scenario: str = ""  # which of the part's programs


@dataclass(frozen=True)
class Feedback:
    """One thing to tell the student. All of it is plain text, and all of it may be shown."""

    mark: Mark
    message: str
    details: tuple[str, ...] = ()  # why, a sentence or two each
    output: tuple[str, ...] = ()  # what the student's code printed, or the prediction as it was read
    output_line: int | None = None  # the first wrong line of `output`, from 1; one past its end if a line is missing
    replay: Replay | None = None
    misconception: Misconception | None = None
    blank: str = ""  # the id of the blank that it is about


@dataclass(frozen=True)
class PartResult:
    score: float  # from 0 to 1; while it waits for staff, what is certain so far
    status: Status
    feedback: tuple[Feedback, ...] = ()
    complete: bool = True  # false if a search that it rests on ended on its budget
    part: str = ""  # `Part.id`
    weight: Annotated[float, Field(gt=0, allow_inf_nan=False)] = 1.0

    @classmethod
    def scored(cls, score: float, *feedback: Feedback, complete: bool = True) -> "PartResult":
        if score >= 1:
            return cls(1.0, Status.CORRECT, feedback, complete)
        return cls(round(min(max(score, 0.0), _NEARLY), 4), Status.WRONG, feedback, complete)

    @classmethod
    def cannot_tell(cls, reason: str) -> "PartResult":
        note = Feedback(Mark.NOTE, "Looplab cannot tell whether this is right, so it is not marked wrong.", (reason,))
        return cls(0.0, Status.UNDECIDED, (note,), complete=False)

    @property
    def waits_for_staff(self) -> bool:
        return self.status in (Status.NEEDS_MARKING, Status.UNDECIDED)

    @property
    def misconceptions(self) -> tuple[Misconception, ...]:
        return tuple(dict.fromkeys(item.misconception for item in self.feedback if item.misconception))


@dataclass(frozen=True)
class Verdict:
    #: One for each part of the exercise, in its order.
    parts: Annotated[tuple[PartResult, ...], Field(min_length=1)]

    @property
    def score(self) -> float:
        """From 0 to 1: the weighted mean of the parts."""
        return round(sum(p.score * p.weight for p in self.parts) / sum(p.weight for p in self.parts), 6)

    @property
    def status(self) -> Status:
        """An undecided part beside a mistake needs marking: it must not buy a free attempt at the other."""
        statuses = {part.status for part in self.parts}
        if Status.UNDECIDED in statuses and not any(item.mark is Mark.FAIL for item in self.feedback):
            return Status.UNDECIDED
        if any(part.waits_for_staff for part in self.parts):
            return Status.NEEDS_MARKING
        return Status.WRONG if Status.WRONG in statuses else Status.CORRECT

    @property
    def complete(self) -> bool:
        return all(part.complete for part in self.parts)

    @property
    def feedback(self) -> tuple[Feedback, ...]:
        return tuple(item for part in self.parts for item in part.feedback)

    @property
    def misconceptions(self) -> tuple[Misconception, ...]:
        return tuple(dict.fromkeys(tag for part in self.parts for tag in part.misconceptions))

    def with_marks(self, marks: Mapping[str, float]) -> "Verdict":
        """This verdict with staff's scores, from 0 to 1 by part id, in place of those parts' own."""
        if unknown := marks.keys() - {part.part for part in self.parts}:
            raise ValueError(f"There is no part named {min(unknown)!r}.")
        if not all(0 <= score <= 1 for score in marks.values()):
            raise ValueError("A mark is from 0 to 1.")

        def marked(part: PartResult) -> PartResult:
            score = marks[part.part]
            kept = tuple(item for item in part.feedback if not (part.waits_for_staff and item.mark is Mark.NOTE))
            return replace(part, score=score, status=Status.CORRECT if score == 1 else Status.WRONG, feedback=kept)

        return Verdict(tuple(marked(part) if part.part in marks else part for part in self.parts))

    def to_json(self) -> dict[str, Any]:
        summary = {"score": self.score, "status": self.status.value, "complete": self.complete}
        tags = [tag.value for tag in self.misconceptions]
        return {**summary, "misconceptions": tags, **_JSON.dump_python(self, mode="json")}

    @staticmethod
    def from_json(data: object) -> "Verdict":
        return _JSON.validate_python(data)


_JSON = TypeAdapter(Verdict)
