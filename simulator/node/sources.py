"""Questions about the program's text, which the guest asks to word an error as V8 does."""

from collections.abc import Callable

from simulator import limits
from simulator.isolate import Isolate
from simulator.node.module import HIDDEN
from simulator.ops import op
from simulator.source import culprits, mistakes
from simulator.source.spots import Spot, find_spot

_QUESTIONS: dict[str, Callable[[Spot, str], object]] = {
    "assertion": culprits.assertion,
    "assigned": culprits.assigned,
    "calls": culprits.calls,
    "class": culprits.enclosing_class,
    "destructured": culprits.destructured,
    "iterated": culprits.iterated,
    "imported": mistakes.imported,
    "mention": mistakes.mention,
    "private": culprits.private_member,
    "redeclared": mistakes.redeclared,
    "unexpected": mistakes.unexpected,
}


@op("source")
def ask(isolate: Isolate, question: str, marked: str, line: int, column: int, detail: str) -> object:
    isolate.process.meter.fuel += len(marked) * limits.PER_SOURCE_BYTE
    if marked.endswith(HIDDEN):
        return None
    try:
        return _QUESTIONS[question](find_spot(marked, line, column), detail)
    except RecursionError:  # an expression too deep to quote keeps the engine's wording
        return None
