"""What checking a draft has found. A worker stores it, so that the editor's page runs nothing."""

from typing import Any

from pydantic import BaseModel

import grader
from courses.models import Revision


class Outcome(BaseModel):
    lines: list[str]
    omitted: int  # how many more lines it prints
    exit_code: int | None
    ending: str  # the limit or the uncaught error that ended it
    rare: bool
    explanation: tuple[str, ...]  # where it departs from the likely run


class Races(BaseModel):
    """All that one of the author's programs can do."""

    name: str
    outcomes: list[Outcome]
    omitted: int
    complete: bool

    @property
    def has_rare(self) -> bool:
        return any(outcome.rare for outcome in self.outcomes)


class Key(BaseModel):
    """A right answer to one part."""

    title: str
    lines: list[str]
    blanks: list[tuple[str, str]]  # what is asked, and the answer


class Findings(BaseModel):
    problems: tuple[grader.Problem, ...] = ()
    notes: tuple[str, ...] = ()
    #: The `grader.Variant` that the rest is about. None if the folder is too unsound to make one.
    variant: dict[str, Any] | None = None
    keys: list[Key] = []
    races: list[Races] = []


def findings_of(draft: Revision) -> Findings | None:
    """None until its check is done."""
    return Findings.model_validate_json(draft.findings) if draft.state == Revision.State.DONE else None
