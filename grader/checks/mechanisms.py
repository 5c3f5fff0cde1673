"""before, requires and forbids: what a run does, and in what order. They read the trace, never the program's text."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Annotated, ClassVar, Self

from pydantic import BeforeValidator, Field, model_validator

from grader.checks.base import Check, Evidence, failure
from grader.document import Fields
from grader.fences import GUARD
from grader.fields import Text
from grader.pool_calls import is_named
from grader.verdict import Feedback
from simulator.results import Run
from simulator.trace import Blocked, Event, JobQueued, MessageSent, Queued, Started, Trace, Worked, WorkerCreated

_ABOUT_NAMES = "An API such as `setImmediate` or `*Sync`; a queue; or pool, Worker, transfer or shared-memory."
_IN_WORDS = {"pool": "the thread pool", "shared-memory": "shared memory"}


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


Names = Annotated[
    tuple[Text, ...],
    Field(min_length=1, description=_ABOUT_NAMES),
    BeforeValidator(_listed, json_schema_input_type=str | list[str]),
]


def _names(event: Event) -> tuple[str, ...]:
    """The mechanisms that an event is a use of."""
    match event:
        case Queued():
            return event.api, event.queue.value
        case JobQueued():
            return event.api, "pool"
        case Worked():
            return (event.api,)
        case MessageSent() if not (event.place and event.place.file == GUARD):
            return event.api, *["transfer"] * bool(event.moved), *["shared-memory"] * bool(event.shared)
        case WorkerCreated():
            return ("Worker",)
        case Blocked():
            return ("Atomics.wait",)
    return ()


def _uses(check: Check, trace: Trace, patterns: tuple[str, ...]) -> Iterator[tuple[str, Event]]:
    wanted: dict[str, bool] = {}
    for event in trace:
        for name in _names(event):
            if name not in wanted:
                wanted[name] = any(is_named(name, pattern) for pattern in patterns)
            if wanted[name] and check.covers(event, _names(event)[0]):
                yield name, event


class Requires(Check):
    requires: Names

    demands_work: ClassVar = True

    @property
    def usual_sentence(self) -> str:
        return f"Your code uses {self._wanted}."

    @property
    def _wanted(self) -> str:
        return " or ".join(_IN_WORDS.get(name, name) for name in self.requires) + self.scope

    def observe(self, run: Run) -> bool:
        return any(_uses(self, run.trace, self.requires))

    def fault(self, run: Run, evidence: Evidence) -> Feedback | None:
        message = f"When it runs, your code never uses {self._wanted}."
        return None if self.observe(run) else failure(run, None, message)


class Forbids(Check):
    forbids: Names

    @property
    def usual_sentence(self) -> str:
        return f"Your code does not use {' or '.join(self.forbids)}{self.scope}."

    def observe(self, run: Run) -> bool:
        return any(_uses(self, run.trace, self.forbids))

    def fault(self, run: Run, evidence: Evidence) -> Feedback | None:
        for name, event in _uses(self, run.trace, self.forbids):
            return failure(run, event, f"Your code uses {name}{evidence.quote.place(event.stack)}{self.scope}.")
        return None


class Happening(Fields):
    """One of these. `*` stands for anything."""

    prints: Text | None = Field(default=None, description="A line of stdout.")
    uses: Text | None = Field(default=None, description=_ABOUT_NAMES)
    callback: Text | None = Field(default=None, description="The start of a callback of this API.")

    @model_validator(mode="after")
    def _is_one(self) -> Self:
        if len(self.model_fields_set) != 1:
            raise ValueError("Give exactly one of `prints`, `uses` and `callback`.")
        return self

    def __str__(self) -> str:
        if self.prints:
            return f"the line \u201c{self.prints}\u201d"
        return f"the use of {self.uses}" if self.uses else f"the {self.callback} callback"

    def events(self, check: Check, trace: Trace) -> list[Event]:
        if self.uses:
            return [event for _, event in _uses(check, trace, (self.uses,))]
        if self.prints:
            pattern = self.prints.replace("[", "[[]").replace("?", "[?]")
            found = [trace[line.event] for line in trace.lines if fnmatchcase(line.text, pattern)]
        else:
            calls: list[Queued | JobQueued] = [*trace.of(Queued), *trace.of(JobQueued)]
            tasks = {call.task for call in calls if is_named(call.api, self.callback or "")}
            found = [event for event in trace.of(Started) if event.task in tasks]
        return list(filter(check.covers, found))


def _happening(value: object) -> object:
    return {"prints": value} if isinstance(value, str) else value


_Happening = Annotated[Happening, BeforeValidator(_happening, json_schema_input_type=str | Happening)]


class Before(Check):
    before: tuple[_Happening, ...] = Field(
        min_length=2, max_length=2, description="Both happen, and the first never after the second. Text is a line."
    )

    demands_work: ClassVar = True

    @property
    def usual_sentence(self) -> str:
        sentence = f"{self.before[0]} always comes before {self.before[1]}{self.scope}."
        return sentence[0].upper() + sentence[1:]

    def observe(self, run: Run) -> bool:
        earlier, later = (each.events(self, run.trace) for each in self.before)
        order = {id(event): index for index, event in enumerate(run.trace)}
        return bool(earlier and later) and order[id(earlier[-1])] <= order[id(later[0])]

    def fault(self, run: Run, evidence: Evidence) -> Feedback | None:
        if self.observe(run):
            return None
        first, second = self.before
        for each in self.before:
            if not each.events(self, run.trace):
                return failure(run, None, f"Your code never gets to {each}.")
        early = second.events(self, run.trace)[0]
        return failure(run, early, f"In your code, {second}{evidence.quote.place(early.stack)} comes before {first}.")
