"""The checks on code: what it means for a run of an answer to agree with a run of the solution."""

from enum import StrEnum
from typing import NamedTuple

from pydantic import Field

from grader.credit import common_prefix
from grader.document import Fields
from grader.explain import SOURCES, why_later
from grader.quoting import Quoter
from grader.verdict import Feedback, Mark, Replay
from simulator.results import Outcome, Run, StopReason
from simulator.trace import Line, Queue


class Aspect(StrEnum):
    """Each includes those before it."""

    OUTPUT = "output"
    PHASES = "phases"
    QUEUES = "queues"


class Signature(NamedTuple):
    """All that one aspect sees of a run."""

    lines: tuple[tuple[str, tuple[Queue, ...]], ...]
    exit_code: int | None
    stop: StopReason | None


_MET = {
    Aspect.OUTPUT: "Your code prints the right lines in the right order.",
    Aspect.PHASES: "Your code prints the right lines, each under the right kind of callback.",
    Aspect.QUEUES: "Your code prints the right lines, each from the right queue.",
}


class Same(Fields):
    """The answer's trace must agree with the solution's, under every ordinary schedule."""

    same: Aspect = Field(description="What must agree. `phases` includes `output`, and `queues` includes both.")

    @property
    def met(self) -> Feedback:
        return Feedback(Mark.PASS, _MET[self.same])

    def signature(self, run: Run) -> Signature:
        lines = tuple((line.text, self._origin(line)) for line in run.trace.lines)
        return Signature(lines, run.exit_code, run.stopped.reason if run.stopped else None)

    def difference(self, outcome: Outcome, references: list[Run], quote: Quoter) -> Feedback:
        """The first place where a run departs from the reference that it follows the longest."""
        run, texts, signature = outcome.run, _texts(outcome.run), self.signature(outcome.run)

        def likeness(other: Run) -> tuple[bool, int, int]:
            agreed = common_prefix(signature.lines, self.signature(other).lines)
            return texts == _texts(other), common_prefix(texts, _texts(other)), agreed

        reference = max(references, key=likeness)
        same_text, index, agreed = likeness(reference)
        line: int | None = None
        details: tuple[str, ...] = ()
        if not same_text:
            line = index + 1
            message, details = _wrong_line(run, reference, index, quote)
        elif agreed < len(texts):
            line = agreed + 1
            message = self._wrong_origin(run.trace.lines[agreed], reference.trace.lines[agreed], quote)
            details = ("The text is right, but this exercise also checks when the event loop prints it.",)
        elif reference.stopped:
            message = "Your code prints the right lines, but the process should stay alive."
        else:
            message = f"Your code prints the right lines, but it should exit with code {reference.exit_code}."
            details = () if run.stopped else (f"It exits with code {run.exit_code}.",)

        ending = quote.ending(run)
        if ending and (run.exit_code, bool(run.stopped)) != (reference.exit_code, bool(reference.stopped)):
            message, details = f"Your code {'was stopped' if run.stopped else 'crashed'}. {ending}", (message, *details)
        elif ending:
            details = (*details, f"The run ends with: {ending}")
        if outcome.explanation:
            race = "Your code has a race. It can be right, but Node may also run it this way:"
            details = (*details, race, *map(quote.text, outcome.explanation))
        return Feedback(Mark.FAIL, message, details, quote.output(texts), line, Replay(outcome.schedule))

    def _origin(self, line: Line) -> tuple[Queue, ...]:
        return (line.callback, line.queue)[: list(Aspect).index(self.same)]

    def _wrong_origin(self, line: Line, expected: Line, quote: Quoter) -> str:
        place = quote.place(filter(None, [line.place]))
        wanted = f"under {SOURCES[expected.callback]}" if self.same is Aspect.PHASES else _printer(expected)
        return f"{quote.line(line.text)}{place} is printed {_printer(line)}. It should be printed {wanted}."


def _printer(line: Line) -> str:
    if line.queue is line.callback:
        return f"directly by {SOURCES[line.queue]}"
    return f"by {SOURCES[line.queue]} straight after {SOURCES[line.callback]}"


def _texts(run: Run) -> list[str]:
    return [line.text for line in run.trace.lines]


def _wrong_line(run: Run, reference: Run, index: int, quote: Quoter) -> tuple[str, tuple[str, ...]]:
    rest, expected = run.trace.lines[index:], reference.trace.lines[index:]
    if not expected:
        return f"Line {index + 1} of the output, {quote.line(rest[0].text)}, should not be there.", ()
    should = f"Line {index + 1} of the output should be {quote.line(expected[0].text)}"
    if not rest:
        return f"{should}, but your code prints {'no more' if index else 'nothing'}.", ()
    late = next((line for line in rest if line.text == expected[0].text), None)
    why = why_later(run.trace, rest[0], late, quote) if late else ()
    return f"{should}, but your code prints {quote.line(rest[0].text)}.", why
