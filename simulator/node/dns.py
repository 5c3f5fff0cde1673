"""dns. `lookup` calls the system's resolver on a pool thread; `resolve` asks a name server from the loop.

There is no network. What a name resolves to:

    localhost, *.localhost                         127.0.0.1 and ::1
    a name with no dot, or that is malformed       not found
    *.invalid, *.test, *.example, *.local          not found
    any other                                      one address in 203.0.113.0/24 and one in 2001:db8::/32
"""

import re
import zlib
from dataclasses import replace

from simulator import costs, limits
from simulator.isolate import Isolate
from simulator.node.pool_calls import Caller, Failure, FirstUses, Steps, pooled
from simulator.ops import op
from simulator.poll import Arrival, Source
from simulator.trace import Queue

_NAME = re.compile(r"(?:[\w-]{1,63}\.)+(?!(?:invalid|test|example|local|\d+)$)[\w-]{2,63}")
_LONGEST_NAME = 253
_LOOPBACK = {4: "127.0.0.1", 6: "::1"}


def _addresses(hostname: str) -> dict[int, str]:
    """By family. They are from the ranges kept for documentation, and the same in every run."""
    name = hostname.lower().removesuffix(".")
    if name.rpartition(".")[2] == "localhost":
        return _LOOPBACK
    if len(name) > _LONGEST_NAME or not _NAME.fullmatch(name):
        return {}
    number = 1 + zlib.crc32(name.encode()) % 254
    return {4: f"203.0.113.{number}", 6: f"2001:db8::{number:x}"}


@pooled("dns.lookup")
def lookup(caller: Caller, hostname: str, family: int) -> Steps[list[tuple[int, str]]]:
    addresses = _addresses(hostname)
    caller.isolate.part(FirstUses).pay("dns", costs.FIRST_LOOKUP)
    cost = costs.LOCAL_LOOKUP if addresses is _LOOPBACK else costs.REMOTE_LOOKUP
    yield replace(caller.trip("getaddrinfo", cost, f"hostname={hostname}"), slow=True)
    if not addresses:
        raise Failure(errno=-3008, code="ENOTFOUND")
    # Like most hosts files, ours gives localhost an IPv6 address only when asked for one.
    families = (family,) if family else (4,) if addresses is _LOOPBACK else (4, 6)
    return [pair for pair in addresses.items() if pair[0] in families]


class Answers(Source):
    """The resolver's socket."""

    def __init__(self, isolate: Isolate) -> None:
        super().__init__(isolate, rank=-3, snapshots=True)
        isolate.loop.poll.watch(self)


def _records(hostname: str, kind: str) -> tuple[str | None, list[object]]:
    """An error's code, or the records."""
    if not (addresses := _addresses(hostname)):
        return "ENOTFOUND", []
    records: dict[str, object] = {
        "A": addresses[4],
        "AAAA": addresses[6],
        "MX": {"exchange": f"mail.{hostname}", "priority": 10},
        "NS": f"ns.{hostname}",
    }
    return (None, [records[kind]]) if kind in records else ("ENODATA", [])


@op("dns.resolve")
def resolve(isolate: Isolate, handle: int, api: str, stack: str, hostname: str, kind: str) -> None:
    task, answers = isolate.queue(Queue.IO, api, stack, handle), isolate.part(Answers)
    isolate.process.meter.charge(limits.PER_POOL_JOB)
    isolate.loop.holds += 1
    isolate.thread.spend(costs.SUBMIT)
    at = isolate.clock.after("name server", (isolate.thread.mark(),), costs.REMOTE_LOOKUP)

    def deliver() -> None:
        isolate.loop.holds -= 1
        isolate.call_back(task, *_records(hostname, kind))

    isolate.process.kernel.at(at.value, lambda: answers.push(Arrival(at, task, deliver)))
