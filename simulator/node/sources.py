"""Questions about the program's text, which the guest asks to word an error as V8 does."""

from collections.abc import Callable

from simulator import limits
from simulator.isolate import Isolate
from simulator.node.module import HIDDEN
from simulator.ops import op
from simulator.source import culprits, mistakes
from simulator.source.spots import Spot, find_spot
from simulator.source.syntax import MOST_EFFORT, TooIntricate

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
    isolate.process.meter.charge(len(marked) * limits.PER_SOURCE_BYTE)
    if marked.endswith(HIDDEN):
        return None
    try:
        spot = find_spot(marked, line, column)
        isolate.process.meter.charge(spot.surcharge)
        return _QUESTIONS[question](spot, detail)
    except TooIntricate:
        isolate.process.meter.charge(MOST_EFFORT)
        return None
    except RecursionError:  # an expression too deep to quote keeps the engine's wording
        return None
