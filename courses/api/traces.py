"""The shape of the viewer's document. It is stored as JSON and sent as it is, so these only describe it."""

from pydantic import BaseModel, ConfigDict, Field

from simulator.trace import Phase


class Event(BaseModel):
    """Each type of event has fields of its own besides these."""

    model_config = ConfigDict(extra="allow")

    type: str
    time: int = Field(description="Virtual nanoseconds since the main script began.")
    thread: int
    turn: int
    phase: Phase


class Events(BaseModel):
    version: int
    events: list[Event]


class Delays(BaseModel):
    thread: int
    samples: list[tuple[int, int]] = Field(description="Times, each with the loop's delay then, in nanoseconds.")


class Run(BaseModel):
    trace: Events
    omitted: int = Field(description="How many events at the end were left out for want of room.")
    delays: list[Delays]
    rare: bool
    explanation: list[str]
    ending: str | None = Field(description="The limit or the uncaught error that ended it.")
    unsent: int = Field(description="How many of its clients' requests were never sent.")


class SourceFile(BaseModel):
    name: str
    text: str


class Trace(BaseModel):
    version: int
    files: list[SourceFile]
    runs: list[Run]
    complete: bool
    step: int | None = Field(description="The index of the first wrong event.")
    cut: bool = Field(description="It holds nothing past `step`, since the whole run is not yet revealed.")
    answer: list[str] | None = Field(description="A prediction's lines, to stand beside the real output.")


class Replaying(BaseModel):
    retry_after: int = Field(description="Seconds after which to ask again.")
