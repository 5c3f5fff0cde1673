"""Measure the cost table again on real Node: python -m benchmarks.costs [WORD]"""

import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import node24, show
from simulator import costs
from simulator.costs import MIB
from simulator.kernel.clock import MS, US, Cost

PROBES = Path(__file__).with_suffix(".cjs")
PROCESSES = 5
#: About how far the probes' JSON compresses.
JSON_RATIO = 0.25


def total(*parts: Cost) -> int:
    return sum(part.typical for part in parts)


def entries() -> Iterator[tuple[str, str, float]]:
    """What is measured, its probe in costs.cjs, and the table's nanoseconds for it."""
    yield "Turn with one callback", "turn", total(costs.TURN, costs.CALLBACK)
    yield "Clock read", "clock", total(costs.CLOCK_READ)
    yield "Start of the loop", "loopStart", total(costs.LOOP_START)
    yield "Lateness of a timer", "lateness", costs.TIMER_LATENESS
    yield "First output", "firstOutput", total(costs.FIRST_OUTPUT)
    yield "Later output", "output", total(costs.OUTPUT)
    yield "Loading a module", "require", total(costs.LOAD_MODULE)

    for name in ("recursion", "counting", "adding"):
        yield f"Step of {name}", name, costs.WORK[name]
    for name in ("parse", "stringify"):
        yield f"JSON.{name}, MiB", name, costs.WORK[f"JSON.{name}"] * MIB

    yield "new Worker", "worker new", total(costs.WORKER_NEW)
    yield "Worker's start", "worker start", total(costs.WORKER_START)
    yield "Worker's exit", "worker exit", total(costs.WORKER_EXIT)
    yield "postMessage", "message", total(costs.MESSAGE)
    yield "Cloning bytes, MiB", "cloneFlat", costs.CLONE_FLAT * MIB
    yield "Cloning objects, MiB", "cloneObjects", costs.CLONE_OBJECTS * MIB

    first, usual = ({step: pair[which] for step, pair in costs.SOCKET_CALLS.items()} for which in (0, 1))
    steps = ("send request", "write", "read", "take request", "send response", "write", "read", "take response")
    request, opening = total(*(usual[step] for step in steps)), ("connect", "accept")
    first_request = request + total(*(first[step] for step in {*steps, *opening}), *(usual[step] for step in opening))
    fetching = total(*(costs.LOAD_BUNDLE[f"node/{name}.js"] for name in ("fetch", "web_streams")), first["fetch"])
    yield "First listen", "firstListen", total(first["listen"], usual["listen"])
    yield "First HTTP request", "firstRequest", first_request
    yield "Later HTTP request", "request", request
    yield "First fetch", "firstFetch", first_request + fetching
    yield "fork", "fork", total(costs.FORK)
    started = total(costs.PROCESS_LOAD, costs.PROCESS_START, costs.LOAD_BUNDLE["node/child_process.js"])
    yield "Process's start", "processStart", started

    yield "First job", "firstJob", total(costs.FIRST_JOB)
    yield "First job is readFile", "firstReadFile", total(costs.FIRST_JOB, costs.FIRST_READ_FILE)
    yield "First job is zlib", "firstZlib", total(costs.FIRST_JOB, costs.FIRST_ZLIB)
    yield "First job is a lookup", "firstLookup", total(costs.FIRST_JOB, costs.FIRST_LOOKUP)
    yield "First sync call", "firstBlockingCall", total(costs.FIRST_BLOCKING_CALL)
    yield "Queueing a job", "submit", total(costs.SUBMIT)
    trip = total(costs.SUBMIT, costs.HAND_OFF, costs.WAKE)
    yield "Round trip of stat", "trip", trip + costs.SYSTEM_CALL
    yield "Round trip of lookup", "lookup", trip + total(costs.LOCAL_LOOKUP)

    yield "System call", "systemCall", costs.SYSTEM_CALL
    yield "mkdir or rmdir", "diskChange", costs.SLOW_SYSTEM_CALLS["mkdir"]
    yield "fsync", "fsync", costs.SLOW_SYSTEM_CALLS["fsync"]
    yield "Reading a file, MiB", "fileBytes", costs.FILE_BYTE * MIB

    yield "Small hash", "cryptoCall", costs.CRYPTO_CALL
    yield "Random bytes, MiB", "random", costs.RANDOM_BYTE * MIB
    for name, (iteration, byte) in costs.DIGESTS.items():
        yield f"pbkdf2 {name}, 100,000", f"pbkdf2 {name}", iteration * 100_000
        yield f"Hashing {name}, MiB", f"hash {name}", byte * MIB
    yield "scrypt, defaults", "scrypt", costs.SCRYPT * 16384 * 8
    for bits in (1024, 2048, 4096):
        yield f"RSA key of {bits} bits", f"rsa {bits}", total(costs.rsa_key(bits))
    yield "P-256 key", "curve", total(costs.CURVE_KEY)

    yield "Small gzip", "zlibCall", costs.ZLIB_SETUP
    yield "gzip, MiB of zeros", "gzipZeros", costs.compression(MIB, 0.001, costs.DEFLATE[6])
    for level in (1, 6, 9):
        yield f"gzip level {level}, MiB", f"gzip {level}", costs.compression(MIB, JSON_RATIO, costs.DEFLATE[level])
    for level in (1, 5, 9, 11):
        yield f"brotli {level}, MiB", f"brotli {level}", costs.compression(MIB, JSON_RATIO, costs.BROTLI[level])
    yield "gunzip, MiB", "gunzip", costs.INFLATE_BYTE * MIB


def measure(probe: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        return float(subprocess.check_output([node24(), PROBES.resolve(), *probe.split()], cwd=folder).split()[-1])


def readable(nanoseconds: float) -> str:
    unit, name = (MS, "ms") if nanoseconds >= MS else (US, "µs") if nanoseconds >= US else (1, "ns")
    return f"{float(f'{nanoseconds / unit:.3g}'):g} {name}"


def main(word: str = "") -> None:
    rows = []
    for title, probe, expected in entries():
        if word.lower() in title.lower():
            measured = statistics.median(measure(probe) for _ in range(PROCESSES))
            rows.append((title, readable(expected), readable(measured), f"{measured / expected:.2f}"))
    show(f"Costs: the median of {PROCESSES} processes", ("", "Table", "Node", "Node / table"), rows)


if __name__ == "__main__":
    main(*sys.argv[1:2])
