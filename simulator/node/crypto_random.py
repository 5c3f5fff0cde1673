"""Random bytes, from the run's seed. They make a search incomplete only if the program may look at them."""

from random import Random
from typing import TYPE_CHECKING

from simulator import costs, limits
from simulator.isolate import Isolate
from simulator.node.crypto_unread import Use, is_unread
from simulator.node.host_work import FUEL_PER_HOST_NS
from simulator.node.pool_calls import Caller, Steps, pooled
from simulator.recorder import place

if TYPE_CHECKING:
    from simulator.process import Process

_HOST_NS_PER_BYTE = 3


class Entropy:
    def __init__(self, isolate: Isolate) -> None:
        self.stream = Random(f"{isolate.process.seed} {isolate.id}")


class Salts:
    """Whether random bytes may have gone, unseen, into a key that the program derives."""

    def __init__(self, process: "Process") -> None:
        self.are_random = False


@pooled("crypto.randomBytes", sync="crypto.randomBytes")
@pooled("crypto.randomFill")
@pooled("crypto.randomInt", sync="crypto.randomInt")
@pooled("crypto.randomUUID", sync="crypto.randomUUID")
@pooled("crypto.getRandomValues", sync="crypto.getRandomValues")
def random_bytes(caller: Caller, size: int, callback: str) -> Steps[object]:
    isolate, process = caller.isolate, caller.isolate.process
    if size < 0:
        raise ValueError("a negative size")
    if size > limits.MEMORY // 2:
        raise limits.out_of_memory(place(caller.stack))
    # The other functions fill memory that the program holds already, or keep bytes for later calls.
    if caller.api == "crypto.randomBytes" and is_unread(caller, callback, Use.SIZE | Use.DERIVING):
        process.part(Salts).are_random |= not is_unread(caller, callback, Use.SIZE)
    else:
        process.use_randomness(isolate)
    yield caller.trip("random", costs.steady(costs.CRYPTO_CALL + size * costs.RANDOM_BYTE), f"size={size}")

    def draw() -> bytes:
        process.meter.charge(size * _HOST_NS_PER_BYTE * FUEL_PER_HOST_NS)
        return isolate.part(Entropy).stream.randbytes(size)

    return draw
