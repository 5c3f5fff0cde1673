"""Bytes on their way into a guest. A reply names them, and the guest makes room and asks for them."""

from simulator import limits
from simulator.isolate import Isolate
from simulator.ops import op


class Blobs:
    def __init__(self, isolate: Isolate) -> None:
        self.waiting: dict[int, bytes] = {}


def offer(isolate: Isolate, data: bytes) -> list[int]:
    """What to put in a reply so that the guest's `takeBytes` gets `data`."""
    number = next(isolate.process.ids)
    isolate.part(Blobs).waiting[number] = data
    return [number, len(data)]


@op("blob")
def fill(isolate: Isolate, number: int, address: int) -> None:
    data = isolate.part(Blobs).waiting.pop(number)
    isolate.process.meter.charge(len(data) * limits.PER_COPIED_BYTE)
    isolate.sandbox.view(address, len(data))[:] = data
