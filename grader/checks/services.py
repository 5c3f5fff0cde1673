"""The limits on a service: how long its clients wait, and how much its streams hold."""

from dataclasses import replace
from itertools import takewhile
from math import inf
from typing import ClassVar

from pydantic import Field

from grader.checks.base import Evidence, failure, unsent
from grader.checks.limits import Limit
from grader.checks.pool_wait import held_up, wait_for_threads
from grader.exchanges import fate, handled_by, longest_work, name_of, pool_calls_for
from grader.explain import work_name
from grader.misconceptions import Misconception
from grader.outcomes import MS
from grader.verdict import Feedback
from simulator.results import Run
from simulator.spans import Exchange, Peaks, peak_buffered
from simulator.trace import Buffered, Queue, Started, Trace


class Latency(Limit):
    max_latency_ms: float = Field(ge=0, description="How long a client may wait; with `of`, on that route.")

    @property
    def limit(self) -> float:
        return self.max_latency_ms

    @property
    def is_about_requests(self) -> bool:
        return True

    @property
    def usual_sentence(self) -> str:
        route = "" if self.of == "*" else f" for {self.of}"
        return f"Every request{route} is answered within {self.limit:g} ms{self.scope}."

    def observe(self, run: Run) -> float:
        return max(map(_latency_ms, self.exchanges(run)), default=0)

    def fault(self, run: Run, evidence: Evidence) -> Feedback | None:
        return unsent(self, run, evidence) or super().fault(run, evidence)

    def excess(self, run: Run, evidence: Evidence) -> Feedback:
        worst, quote = max(self.exchanges(run), key=_latency_ms), evidence.quote
        name = name_of(worst, quote)
        if not worst.response:
            return failure(run, worst.failure or worst.read or worst.sent, f"{name} {fate(worst, quote)}.")
        message = f"{name} waits {_latency_ms(worst):,.0f} ms for its answer."
        trips = max(pool_calls_for(run.trace, worst), key=lambda each: wait_for_threads(each, run), default=[])
        work, queuing = longest_work(run.trace, worst), wait_for_threads(trips, run) / MS
        if queuing > _latency_ms(worst) / (2 if work else 10):
            wait = held_up(trips, run, evidence)
            return replace(wait, message=message, details=(f"Its handler's {wait.message}", *wait.details))
        if not work:
            unread = ((worst.read or worst.response).time - worst.sent.time) / MS
            why = f"It lies unread for {unread:,.0f} ms. The rest passes between its handler's start and the last byte."
            return failure(run, worst.read, message, why)
        step = f"{work_name(work.api)}{quote.place(work.stack)} for {work.cost / MS:,.0f} ms"
        if worst.read and work.thread != worst.read.thread:
            why = f"Meanwhile another thread is busy with {step}. A worker takes one task at a time."
            return failure(run, work, message, why)
        owner = handled_by(run.trace, work)
        if owner == worst:
            return failure(run, work, message, f"Its own handler is busy with {step}.")
        culprit = f"the handler of {name_of(owner, quote)}" if owner else "other code"
        why = f"It waits behind {culprit}, which holds the loop with {step}."
        deferred = any(each.task == work.cause and each.queue is Queue.MICROTASK for each in run.trace.of(Started))
        rule = "One thread runs every handler, so no request is read until the running callback returns."
        return failure(run, work, message, why, rule, tag=Misconception.ASYNC_IS_PARALLEL if deferred else None)


def _latency_ms(exchange: Exchange) -> float:
    return inf if exchange.latency is None else exchange.latency / MS


class BytesBuffered(Limit):
    max_bytes_buffered: int = Field(ge=0, description="In all streams at one time; with `of`, in those of that class.")

    unit: ClassVar = "bytes"

    @property
    def limit(self) -> float:
        return self.max_bytes_buffered

    @property
    def usual_sentence(self) -> str:
        streams = "streams" if self.of == "*" else f"{self.of} streams"
        return f"At most {self.max_bytes_buffered:,} bytes wait in {streams} at one time{self.scope}."

    def observe(self, run: Run) -> float:
        return self._peaks(run).overall

    def excess(self, run: Run, evidence: Evidence) -> Feedback:
        peaks, quote = self._peaks(run), evidence.quote
        fullest = peaks.streams[0]
        # A peak is recorded once it has passed, so the line to blame is that of an earlier step up.
        own = (e for e in run.trace.of(Buffered) if (e.thread, e.stream) == (fullest.thread, fullest.stream))
        steps = (e for e in takewhile(lambda e: e is not fullest, own) if quote.place(e.stack))
        growth = max(steps, key=lambda e: e.size, default=fullest)
        where = (
            f"The fullest is the {fullest.side} side of a {quote.text(fullest.name)}, "
            f"with {fullest.size:,} bytes{quote.place(growth.stack)}."
        )
        rule = {
            "writable": "`write` takes every chunk, even once it returns false. The writer must wait for `drain`.",
            "readable": "`push` takes every chunk, even once it returns false. Push more only when `read` is called.",
        }
        message = f"{peaks.overall:,} bytes wait in streams at one time."
        tag = Misconception.WRITE_ALWAYS_OK if fullest.side == "writable" else None
        return failure(run, growth, message, where, rule[fullest.side], tag=tag)

    def _peaks(self, run: Run) -> Peaks:
        return peak_buffered(Trace([each for each in run.trace.of(Buffered) if self.covers(each, each.name)]))
