"""Code that a guest loads only when its program needs it; see guest/build.mjs."""

from simulator import costs
from simulator.engine.image import image
from simulator.isolate import Isolate
from simulator.node.blobs import offer
from simulator.node.stdio import Stdio
from simulator.ops import op


@op("lazy.begin")
def begin(isolate: Isolate, name: str) -> list[int]:
    if name == "node/stream.js":
        isolate.part(Stdio).open()  # most of what the first output costs is this same loading
    else:
        isolate.thread.spend(costs.LOAD_BUNDLE.get(name, costs.LOAD_MODULE))
    isolate.loading += 1
    return offer(isolate, image().bytecode[name])


@op("lazy.end")
def end(isolate: Isolate) -> None:
    isolate.loading -= 1
