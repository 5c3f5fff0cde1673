"""same: a run of the answer must agree with some run of the solution."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from enum import StrEnum
from typing import ClassVar, NamedTuple

from pydantic import Field

from grader.checks.base import Check, Evidence, failure, unsent
from grader.credit import common_prefix
from grader.diagnosis import diagnose
from grader.exchanges import fate, name_of
from grader.explain import SOURCES, why_later
from grader.pool_calls import calls_of, is_named
from grader.quoting import Quoter
from grader.verdict import Feedback
from grader.work import work_done
from simulator.results import Run
from simulator.spans import Exchange, messages
from simulator.trace import Event, Line, Printed, Queue


class Aspect(StrEnum):
    OUTPUT = "output"
    PHASES = "phases"
    QUEUES = "queues"
    POOL_JOBS = "pool-jobs"
    WORK = "work"
    MESSAGES = "messages"
    RESPONSES = "responses"


#: Each includes those before it.
_OF_LINES = (Aspect.OUTPUT, Aspect.PHASES, Aspect.QUEUES)
_SENTENCES = {
    Aspect.OUTPUT: "Your code prints the right lines in the right order",
    Aspect.PHASES: "Your code prints the right lines, each under the right kind of callback",
    Aspect.QUEUES: "Your code prints the right lines, each from the right queue",
    Aspect.POOL_JOBS: "The thread pool runs the right {}jobs, with the right parameters",
    Aspect.WORK: "All of the {}work is done, with the right parameters",
    Aspect.MESSAGES: "The right values cross between threads",
    Aspect.RESPONSES: "Every {}request gets the right status and body",
}


class _Item(NamedTuple):
    key: str
    words: str
    event: Event
    size: int | None = None  # if it is the bytes that are compared, and not the number of calls


class Same(Check):
    same: Aspect = Field(description="What must agree with the solution's trace.")

    demands_work: ClassVar = True

    @property
    def usual_sentence(self) -> str:
        return _SENTENCES[self.same].format("" if self.of == "*" else f"{self.of} ") + f"{self.scope}."

    @property
    def compares_lines(self) -> bool:
        return self.same in _OF_LINES

    @property
    def is_about_requests(self) -> bool:
        return self.same is Aspect.RESPONSES

    def observe(self, run: Run) -> Hashable:
        if self.is_about_requests:
            return frozenset(map(_reply, self.exchanges(run)))
        if self.compares_lines:
            return self._signature(run), run.exit_code, run.stopped and run.stopped.reason
        return tuple(sorted(_totals(self._items(run)).items()))

    def fault(self, run: Run, evidence: Evidence) -> Feedback | None:
        references, seen = [outcome.run for outcome in evidence.solution.outcomes], self.observe(run)
        alike = [reference for reference in references if self.observe(reference) == seen]
        if self.is_about_requests:
            return unsent(self, run, evidence) or (None if alike else self._unlike_replies(run, references, evidence))
        if not self.compares_lines:
            return None if alike else self._unlike_items(run, references[0], evidence.quote)
        if not alike:
            return self._unlike_lines(run, references, evidence)
        forgeries = [self._forgery(run, reference, evidence) for reference in alike]
        return forgeries[0] if all(forgeries) else None

    # Responses

    def _unlike_replies(self, run: Run, references: list[Run], evidence: Evidence) -> Feedback | None:
        """The first request whose answer differs from that in the closest reference."""
        quote, own = evidence.quote, self.exchanges(run)
        replies = set(map(_reply, own))
        closest = max(map(self.exchanges, references), key=lambda each: len(replies.intersection(map(_reply, each))))
        expected = {each.sent.request: each for each in closest}
        for exchange in own:
            if (right := expected.get(exchange.sent.request)) and _reply(right) != _reply(exchange):
                why = [f"In the solution it {fate(right, quote)}."]
                got, wanted = exchange.response, right.response
                if got and wanted and fate(exchange, quote) == fate(right, quote):  # alike as far as is quoted
                    agreed = common_prefix(got.body, wanted.body)
                    why = [f"It has {got.size:,} bytes for {wanted.size:,}, and differs after {agreed:,} characters."]
                event = exchange.response or exchange.failure or exchange.read or exchange.sent
                return failure(run, event, f"{name_of(exchange, quote)} {fate(exchange, quote)}.", *why)
        return None

    # Jobs, work and messages

    def _items(self, run: Run) -> Iterator[_Item]:
        if self.same is Aspect.MESSAGES:
            for message in messages(run.trace):
                if message.received and self.covers(sent := message.sent, sent.api):
                    yield _Item(sent.digest, f"a message of {sent.copied + sent.moved + sent.shared:,} bytes", sent)
        elif self.same is Aspect.POOL_JOBS:
            for queued in (call.queued for call in calls_of(run.trace)):
                if self.covers(queued, queued.api):
                    yield _Item(words := f"{queued.api} ({queued.parameters})", words, queued)
        else:
            for work in work_done(run.trace):
                counts = work.is_computing if self.of == "*" else any(is_named(api, self.of) for api in work.apis)
                if counts and self.covers(work.event):
                    yield _Item(work.words, work.words, work.event, work.size)

    def _unlike_items(self, run: Run, reference: Run, quote: Quoter) -> Feedback:
        own, expected = list(self._items(run)), list(self._items(reference))
        have, want = _totals(own), _totals(expected)
        surplus, lacking = have - want, want - have
        extra = next((item for item in reversed(own) if item.key in surplus), None)
        missing = next((item for item in expected if item.key in lacking), None)
        said = []
        if missing:
            should, does = (_amount(totals[missing.key], missing) for totals in (want, have))
            said.append(f"Your code should complete {quote.text(missing.words)} {should}, and does so {does}.")
        if extra:
            place = quote.place(extra.event.stack)
            degree = "" if extra.key not in want else " so often" if extra.size is None else " on so many bytes"
            said.append(f"It is not meant to do this{degree}: {quote.text(extra.words)}{place}.")
        return failure(run, extra and extra.event, *said)

    # Lines

    def _lines(self, run: Run) -> list[Line]:
        def covered(line: Line) -> bool:
            event = run.trace[line.event]
            return self.covers(event, line.text, in_worker=isinstance(event, Printed) and event.origin is not None)

        return list(filter(covered, run.trace.lines) if self.scope or self.of != "*" else run.trace.lines)

    def _signature(self, run: Run) -> tuple[tuple[str, tuple[Queue, ...]], ...]:
        depth = _OF_LINES.index(self.same)
        return tuple((line.text, (line.callback, line.queue)[:depth]) for line in self._lines(run))

    def _forgery(self, run: Run, reference: Run, evidence: Evidence) -> Feedback | None:
        for line, expected in zip(self._lines(run), self._lines(reference), strict=True):
            if evidence.fences.forges(run.trace[line.event], reference.trace[expected.event], evidence.program):
                message = f"{evidence.quote.line(line.text)} is for the exercise's own code to print, not yours."
                return failure(run, run.trace[line.event], message)
        return None

    def _unlike_lines(self, run: Run, references: list[Run], evidence: Evidence) -> Feedback:
        """The first place where a run departs from the reference that it follows the longest."""
        quote, lines, signature = evidence.quote, self._lines(run), self._signature(run)
        texts = [line.text for line in lines]

        def likeness(other: Run) -> tuple[bool, int, int]:
            theirs = self._signature(other)
            words = [text for text, _ in theirs]
            return texts == words, common_prefix(texts, words), common_prefix(signature, theirs)

        reference = max(references, key=likeness)
        same_text, index, agreed = likeness(reference)
        expected = self._lines(reference)
        if not same_text:
            found = _wrong_line(run, index, lines[index:], expected[index:], evidence)
        elif (index := agreed) < len(texts):
            why = "The text is right, but this exercise also checks when the event loop prints it."
            event = run.trace[lines[index].event]
            found = failure(run, event, self._wrong_origin(lines[index], event, expected[index], quote), why)
        elif reference.stopped:
            found = failure(run, None, "Your code prints the right lines, but the process should stay alive.")
        else:
            message = f"Your code prints the right lines, but it should exit with code {reference.exit_code}."
            found = failure(run, None, message, *([] if run.stopped else [f"It exits with code {run.exit_code}."]))
        number = None if same_text and agreed == len(texts) else index + 1
        return replace(found, output=quote.output(texts), output_line=number)

    def _wrong_origin(self, line: Line, event: Event, expected: Line, quote: Quoter) -> str:
        place = quote.place(event.stack)
        wanted = f"under {SOURCES[expected.callback]}" if self.same is Aspect.PHASES else _printer(expected)
        return f"{quote.line(line.text)}{place} is printed {_printer(line)}. It should be printed {wanted}."


def _reply(exchange: Exchange) -> Hashable:
    response = exchange.response
    return exchange.sent.request, response and (response.status, response.body, response.size)


def _totals(items: Iterable[_Item]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for item in items:
        totals[item.key] += 1 if item.size is None else item.size
    return totals


def _amount(total: int, item: _Item) -> str:
    return {1: "once", 2: "twice"}.get(total, f"{total} times") if item.size is None else f"on {total:,} bytes"


def _printer(line: Line) -> str:
    if line.queue is line.callback:
        return f"directly by {SOURCES[line.queue]}"
    return f"by {SOURCES[line.queue]} straight after {SOURCES[line.callback]}"


def _wrong_line(run: Run, index: int, rest: list[Line], expected: list[Line], evidence: Evidence) -> Feedback:
    quote, event = evidence.quote, run.trace[rest[0].event] if rest else None
    if not expected:
        return failure(run, event, f"Line {index + 1} of the output, {quote.line(rest[0].text)}, should not be there.")
    should = f"Line {index + 1} of the output should be {quote.line(expected[0].text)}"
    if not rest:
        return failure(run, event, f"{should}, but your code prints {'no more' if index else 'nothing'}.")
    message = f"{should}, but your code prints {quote.line(rest[0].text)}."
    if not (late := next((line for line in rest if line.text == expected[0].text), None)):
        return failure(run, event, message)
    printed, wanted = (sum(line.text == rest[0].text for line in lines) for lines in (rest, expected))
    if printed > wanted:  # the expected line is not late: another is in its way
        surplus = quote.line(rest[0].text) + quote.place(run.trace[rest[0].event].stack)
        return failure(run, event, message, f"{surplus} is a line too many, and should not be there.")
    tag = diagnose(run.trace, rest[0], late, evidence.program.files, evidence.program.protected)
    return failure(run, event, message, *why_later(run.trace, rest[0], late, quote), tag=tag)
