"""transfer: the student says what becomes of values that are posted to a worker."""

from dataclasses import dataclass
from typing import ClassVar

from grader.blanks import Blank, Question


@dataclass(frozen=True)
class SentValue:
    """Each is sent in a run of its own, after the program. The worker knows it as `message`.

    A probe's label is an expression. The student types its value, or `throws`, or `nothing` if no message arrives.
    """

    id: str
    statement: str  # "worker.postMessage(pixels, [pixels.buffer]);"
    then: str  # what the worker does with it, before any probe; may be empty
    fate: Blank  # "copied", "moved", "shared" or "refused"
    receiver: tuple[Blank, ...]  # probes in the worker
    sender: tuple[Blank, ...]  # probes in the main thread, once the worker has finished


@dataclass(frozen=True)
class TransferQuestion(Question):
    kind: ClassVar[str] = "transfer"

    values: tuple[SentValue, ...]

    @property
    def blanks(self) -> tuple[Blank, ...]:
        return tuple(blank for value in self.values for blank in (value.fate, *value.receiver, *value.sender))
