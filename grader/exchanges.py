"""Says what became of a client's request, and finds the work that held it up."""

from collections.abc import Iterable
from itertools import takewhile

from grader.outcomes import MS
from grader.pool_calls import trips_by_call
from grader.quoting import Quoter
from simulator.results import Run
from simulator.spans import Exchange, Job, exchanges
from simulator.trace import Event, Queued, RequestRead, Started, Trace, Worked


def name_of(exchange: Exchange, quote: Quoter) -> str:
    return quote.text(f"{exchange.sent.method} {exchange.sent.path}")


def fate(exchange: Exchange, quote: Quoter) -> str:
    """Follows the request's name in a sentence."""
    if response := exchange.response:
        return f"gets status {response.status} and {quote.line(response.body) if response.size else 'no body'}"
    return f"fails with {exchange.failure.error}" if exchange.failure else "is never answered"


def summaries(run: Run, quote: Quoter) -> tuple[str, ...]:
    def took(exchange: Exchange) -> str:
        return "" if exchange.latency is None else f", after {exchange.latency / MS:,.1f} ms"

    return tuple(f"{name_of(each, quote)} {fate(each, quote)}{took(each)}." for each in exchanges(run.trace))


def longest_work(trace: Trace, exchange: Exchange) -> Worked | None:
    """The synchronous step that fills most of an answered request's wait, if one fills a fair part of it.

    One on the thread that read the request comes first, since another thread's may have nothing to do with it.
    """
    start, latency = exchange.sent.time, exchange.latency or 0

    def overlap(work: Worked) -> int:
        return min(work.time + work.cost, start + latency) - max(work.time, start)

    reader = exchange.read and exchange.read.thread
    telling = (work for work in trace.of(Worked) if overlap(work) * 10 > latency)
    return max(telling, key=lambda work: (work.thread == reader, overlap(work)), default=None)


def handled_by(trace: Trace, work: Worked) -> Exchange | None:
    """The request whose handler does the work, itself or in callbacks that it queued."""
    request = _requests_by_task(takewhile(lambda event: event is not work, trace)).get(work.cause)
    own = (each for each in exchanges(trace) if each.sent.request == request)
    return next((each for each in own if each.read and each.read.thread == work.thread), None)


def pool_calls_for(trace: Trace, exchange: Exchange) -> list[list[Job]]:
    """The trips of each call that an answered request's handler makes, and that ends before the answer."""
    end = exchange.sent.time + (exchange.latency or 0)
    requests = _requests_by_task(takewhile(lambda event: event.time <= end, trace))
    own = (trips for trips in trips_by_call(trace) if requests.get(trips[0].queued.task) == exchange.sent.request)
    return [trips for trips in own if trips[-1].finished and trips[-1].finished.time <= end]


def _requests_by_task(events: Iterable[Event]) -> dict[int | None, int]:
    reading: dict[int, int] = {}  # by thread: the request that its next task takes
    requests: dict[int | None, int] = {}
    for event in events:
        if isinstance(event, RequestRead):
            reading[event.thread] = event.request
        elif isinstance(event, Started) and event.thread in reading:
            requests[event.task] = reading.pop(event.thread)
        elif isinstance(event, Queued) and event.cause in requests:
            requests[event.task] = requests[event.cause]
    return requests
