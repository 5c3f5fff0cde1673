"""Streams run in the guest. All that reaches Python is how much they hold."""

from simulator.isolate import Isolate
from simulator.ops import op
from simulator.trace import Buffered

_LONGEST_NAME = 80


@op("stream.buffered")
def buffered(isolate: Isolate, number: int, name: str, side: str, size: int, stack: str) -> None:
    isolate.record(Buffered, number, name[:_LONGEST_NAME], side, size, stack=stack)
