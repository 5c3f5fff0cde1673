"""Messages: values that the guest has serialised, on their way from one isolate to another."""

import hashlib
import zlib
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from simulator import costs, limits
from simulator.isolate import Isolate
from simulator.node import blobs
from simulator.node.shared_memory import SharedBuffer, sharing
from simulator.ops import op
from simulator.trace import MessageReceived, MessageSent

if TYPE_CHECKING:
    from simulator.node.ports import Port

#: A clone that takes less than this is not worth an event of its own.
_NOTICEABLE = 100_000


@dataclass(slots=True, eq=False)
class Message:
    id: int = 0
    #: The value, which refers by position to the parts, the shared buffers and the ports. Errors' stacks are parts.
    text: str = ""
    parts: list[bytes] = field(default_factory=list)
    shared: list[SharedBuffer] = field(default_factory=list)
    ports: "list[Port]" = field(default_factory=list)
    #: Bytes of buffers and long strings that were copied, and that were moved.
    flat: int = 0
    moved: int = 0
    checksum: int = 0

    @property
    def size(self) -> int:
        return len(self.text) + sum(map(len, self.parts))

    def receive(self, isolate: Isolate) -> list[object]:
        isolate.record(MessageReceived, self.id)
        return self.open(isolate)

    def open(self, isolate: Isolate) -> list[object]:
        """What the guest's `deserialize` takes."""
        _spend(isolate, len(self.text) * costs.CLONE_OBJECTS / 2, "")
        parts = [blobs.offer(isolate, part) for part in self.parts]
        shared = [[buffer.id, buffer.size] for buffer in self.shared]
        text = self.text if len(self.text) < 1 << 16 else blobs.offer(isolate, self.text.encode())
        return [text, parts, shared, [port.adopt(isolate) for port in self.ports]]


class Draft:
    """The message that the guest is describing, piece by piece."""

    def __init__(self, isolate: Isolate) -> None:
        self.message = Message()


def seal(isolate: Isolate, api: str, text: str | None, stack: str) -> Message:
    """Finish the draft, and charge the sender. A long text came as the last part."""
    draft = isolate.part(Draft)
    message, draft.message = draft.message, Message()
    message.id = next(isolate.process.ids)
    message.text = message.parts.pop().decode() if text is None else text
    isolate.process.meter.charge(limits.PER_MESSAGE)
    digest = hashlib.blake2b(f"{message.checksum} {message.text}".encode(), digest_size=8).hexdigest()
    shared = sum(buffer.size for buffer in message.shared)
    copied = len(message.text) + message.flat
    isolate.record(MessageSent, message.id, api, copied, message.moved, shared, digest, stack=stack)
    isolate.thread.spend(costs.MESSAGE)
    _spend(isolate, len(message.text) * costs.CLONE_OBJECTS / 2 + message.flat * costs.CLONE_FLAT, stack)
    return message


def _spend(isolate: Isolate, nanoseconds: float, stack: str) -> None:
    if nanoseconds > _NOTICEABLE:
        isolate.work("structured clone", costs.steady(nanoseconds), stack=stack)


@op("clone.part")
def add_part(isolate: Isolate, address: int, size: int, role: str) -> None:
    """`role` is "copied", "moved", "unused" (moved, but not in the value) or "aside" (no part of the value)."""
    message = isolate.part(Draft).message
    data = isolate.read(address, size) if role != "unused" else b""
    message.parts.append(data)
    if role in ("copied", "moved"):
        message.checksum = zlib.crc32(data, message.checksum)
    if role == "copied":
        message.flat += size
    elif role != "aside":
        message.moved += size


@op("clone.shared")
def add_shared(isolate: Isolate, number: int) -> None:
    isolate.part(Draft).message.shared.append(sharing(isolate).buffer(number))


@op("clone.local")
def structured_clone(isolate: Isolate, text: str | None, stack: str) -> list[object]:
    return seal(isolate, "structuredClone", text, stack).open(isolate)
