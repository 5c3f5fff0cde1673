"""The trace's stored form: {"version": 1, "events": [{"type": "Queued", ...}, ...]}."""

import json
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from simulator import trace
from simulator.trace import Event, Trace

VERSION = 1

_KINDS = {name: kind for name, kind in vars(trace).items() if isinstance(kind, type) and issubclass(kind, Event)}


@cache
def _adapter(name: str) -> TypeAdapter[Any]:
    return TypeAdapter(_KINDS[name])


def dump(events: Trace) -> str:
    rows = [{"type": (name := type(event).__name__), **_adapter(name).dump_python(event)} for event in events]
    return json.dumps({"version": VERSION, "events": rows}, separators=(",", ":"))


def load(text: str | bytes) -> Trace:
    try:
        document = json.loads(text)
        if document["version"] != VERSION:
            raise ValueError(f"This trace has format version {document['version']}; this Looplab reads {VERSION}.")
        return Trace([_adapter(row["type"]).validate_python(row) for row in document["events"]])
    except (KeyError, TypeError, RecursionError) as error:
        raise ValueError("This is not a Looplab trace.") from error
