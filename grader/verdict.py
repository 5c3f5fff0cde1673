"""What the grader says about an answer."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from pydantic import TypeAdapter

from simulator.results import Schedule


class Status(StrEnum):
    CORRECT = "correct"
    WRONG = "wrong"
    UNDECIDED = "undecided"  # the simulator cannot tell: never count this as wrong, nor as an attempt


class Mark(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    NOTE = "note"


@dataclass(frozen=True)
class Feedback:
    """One thing to tell the student. All of it is plain text, and all of it may be shown."""

    mark: Mark
    message: str
    details: tuple[str, ...] = ()  # why, a sentence or two each
    output: tuple[str, ...] = ()  # what the student's code printed, or the prediction as it was read
    output_line: int | None = None  # the first wrong line of `output`, from 1; one past its end if a line is missing
    schedule: Schedule | None = None  # replays the run of the student's code that failed


@dataclass(frozen=True)
class Verdict:
    """Stored for ever in its JSON form: a new field, here or in `Feedback`, needs a default."""

    score: float  # from 0 to 1; while undecided, what is certain so far
    status: Status
    feedback: tuple[Feedback, ...]
    complete: bool = True  # false if a search that the verdict rests on ended on its budget

    @classmethod
    def correct(cls, *feedback: Feedback, complete: bool = True) -> "Verdict":
        return cls(1.0, Status.CORRECT, feedback, complete)

    @classmethod
    def wrong(cls, *feedback: Feedback) -> "Verdict":
        return cls(0.0, Status.WRONG, feedback)

    @classmethod
    def cannot_tell(cls, reason: str) -> "Verdict":
        note = Feedback(Mark.NOTE, "Looplab cannot tell whether this is right, so it is not marked wrong.", (reason,))
        return cls(0.0, Status.UNDECIDED, (note,), complete=False)

    @property
    def undecided(self) -> bool:
        return self.status is Status.UNDECIDED

    def to_json(self) -> dict[str, Any]:
        return dict(_JSON.dump_python(self, mode="json"))

    @staticmethod
    def from_json(data: object) -> "Verdict":
        return _JSON.validate_python(data)


_JSON = TypeAdapter(Verdict)
