"""A trace drawn in the terminal: a lane for each thread, then its pool jobs, messages and requests."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.filesize import decimal
from rich.table import Table
from rich.text import Text

from simulator import Trace, spans
from simulator.trace import Event

_ROWS = 24
_LABEL = 11
_BODY = 24
_COLOURS = ("cyan", "magenta", "green", "yellow", "blue")


def draw(trace: Trace, width: int) -> Iterator[RenderableType]:
    jobs, messages, exchanges = spans.jobs(trace), spans.messages(trace), spans.exchanges(trace)
    yield _lanes(trace, jobs, messages, exchanges, max(20, width - _LABEL - 1))
    if exchanges:
        rows = [_exchange_row(exchange) for exchange in exchanges[:_ROWS]]
        yield _table("Requests", "request sent thread waited latency status body", rows, len(exchanges))
    if jobs:
        rows = [_job_row(job) for job in jobs[:_ROWS]]
        yield _table("Pool jobs", "call line thread queued started finished delivered", rows, len(jobs))
    if messages:
        rows = [_message_row(message) for message in messages[:_ROWS]]
        yield _table("Messages", "call line route sent received copied moved shared", rows, len(messages))


def duration(nanoseconds: int) -> str:
    """A length of time, in the unit that suits it."""
    for unit, size in (("days", 86_400e9), ("h", 3_600e9), ("min", 60e9), ("s", 1e9)):
        if nanoseconds >= 2 * size:
            return f"{nanoseconds / size:,.1f} {unit}"
    return f"{nanoseconds / 1e6:.2f} ms"


def _lanes(
    trace: Trace, jobs: list[spans.Job], messages: list[spans.Message], exchanges: list[spans.Exchange], width: int
) -> Text:
    end, processes = max(1, trace[-1].time), spans.processes(trace)
    lanes: dict[tuple[int, int, str], list[tuple[str, str]]] = defaultdict(lambda: [("·", "dim")] * width)

    def paint(lane: tuple[int, int, str], start: int, stop: int, mark: str, style: str, first: str = "") -> None:
        left, right = (min(width - 1, time * width // end) for time in (start, stop))
        lanes[lane][left : right + 1] = [(first or mark, style)] + [(mark, style)] * (right - left)

    def lane_of(thread: int) -> tuple[int, int, str]:
        return 0, thread, _name(thread)

    for span in spans.busy(trace):
        paint(lane_of(span.thread), span.start, span.end, *(("░", "red") if span.waiting else ("█", "")))
    for index, job in enumerate(jobs):
        began = job.started.time if job.started else end
        if (began - job.queued.time) * width > end:
            paint((2, 0, "pool queue"), job.queued.time, began, "░", "red")
        if job.started:
            process, number = processes[job.started.thread], job.started.pool_thread + 1
            lane = 1, process * 10_000 + number, f"pool {process}.{number}" if process else f"pool {number}"
            paint(lane, began, job.finished.time if job.finished else end, "█", _COLOURS[index % 5], "▐")
    for message in messages:
        for received in message.received:
            paint(lane_of(message.sent.thread), message.sent.time, message.sent.time, "↑", "bold")
            paint(lane_of(received.thread), received.time, received.time, "↓", "bold")
    for index, exchange in enumerate(exchanges):
        lane, last = (3, index, exchange.route[: _LABEL - 1]), exchange.response or exchange.failure
        done = last.time if last else end
        paint(lane, exchange.sent.time, done, "░", "red")
        if exchange.read:
            paint(lane, exchange.read.time, done, "█", "green" if exchange.response else "yellow")

    text = Text(f"{'0':>{_LABEL + 1}}{duration(end):>{width - 1}}\n", no_wrap=True)
    for (_, _, name), cells in sorted(lanes.items())[: _ROWS * 2]:
        text.append(f"{name:<{_LABEL}}").append_tokens(cells).append("\n")
    return text.append(f"{'':<{_LABEL}}█ running  ░ waiting  · idle  ↑ sent  ↓ received", "dim")


def _name(thread: int) -> str:
    return f"worker {thread}" if thread else "main"


def _when(event: Event | None) -> str:
    return duration(event.time) if event else "-"


def _line(event: Event) -> str:
    return str(event.place.line) if event.place else "-"


def _job_row(job: spans.Job) -> list[str]:
    queued = job.queued
    call = queued.api if queued.api.endswith(queued.step) else f"{queued.api} ({queued.step})"
    thread = str(job.started.pool_thread + 1) if job.started else "-"
    return [call, _line(queued), thread, *map(_when, (queued, job.started, job.finished, job.delivered))]


def _message_row(message: spans.Message) -> list[str]:
    sent, first = message.sent, next(iter(message.received), None)
    route = " → ".join(_name(event.thread) for event in (sent, first) if event)
    sizes = [decimal(size) if size else "-" for size in (sent.copied, sent.moved, sent.shared)]
    return [sent.api, _line(sent), route, _when(sent), _when(first), *sizes]


def _exchange_row(exchange: spans.Exchange) -> list[str]:
    sent, read, response = exchange.sent, exchange.read, exchange.response
    reading = [_name(read.thread), duration(read.time - sent.time)] if read else ["-", "-"]
    if response:
        body = repr(response.body[:_BODY])[1:-1] + "…" * (len(response.body) > _BODY)
        answer = [duration(response.time - sent.time), str(response.status), body]
    else:
        answer = ["-", exchange.failure.error if exchange.failure else "none", ""]
    return [f"{sent.method} {sent.path}", _when(sent), *reading, *answer]


def _table(title: str, headings: str, rows: Sequence[list[str]], total: int) -> Table:
    more = f"and {total - len(rows):,} more; --json has them all" if total > len(rows) else None
    table = Table(title=f"\n{title}", title_justify="left", title_style="bold", caption=more, box=None, pad_edge=False)
    for heading in headings.split():
        table.add_column(heading, justify="left" if heading in ("call", "route", "request", "body") else "right")
    for row in rows:
        table.add_row(*map(Text, row))
    return table
