"""A guest that says whatever it likes. Its run must end in a stop or an exit, with a trace that can be used.

FUZZ_TIMES=20 tries twenty times as many cases.
"""

import json
from inspect import getclosurevars
from typing import get_args
from unittest.mock import patch

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from simulator import StopReason, Trace, costs, explore, ops, spans
from simulator.engine import sandbox
from simulator.engine.sandbox import Sandbox
from simulator.results import Budget
from tests.capped import FUZZ, capped, fuzzing
from tests.simulator.helpers import program

#: It leaves one of everything open, so that small numbers name something.
HOST = """const { Worker, isMainThread } = require('worker_threads');
const shared = new Int32Array(new SharedArrayBuffer(16));
Atomics.add(shared, 0, 1);
setTimeout(() => {}, 50);
new MessageChannel().port1.on('message', () => {}).unref();
require('fs').openSync('a', 'w+');
require('perf_hooks').monitorEventLoopDelay().enable();
console.log('here');
setImmediate(() => console.log('later'));
"""
CROWDED_HOST = f"""{HOST}
if (isMainThread) new Worker(__filename, {{ workerData: shared }});
const net = require('net');
const server = net.createServer((socket) => socket.resume()).listen(0, () => {{
  net.connect(server.address().port).end('a', () => console.log('here')).on('close', () => server.close());
}});"""

WORDS = [
    *("", "a", "/", "/app/main.js", "/app", "at f (/app/main.js:1:1)", "stdout", "stderr", "\ud800", "\0", "a/" * 3000),
    *("sha256", "rsa", "ec", "ed25519", "prime256v1", "pkcs1", "pkcs8", "copied", "moved", "share", "::", "localhost"),
    *("SIGTERM", "node/stream.js", "calls", "imported", "unexpected", "redeclared", "destructured", "[", "{}"),
    *costs.WORK,
    *costs.SOCKET_CALLS,
]
small = st.integers(0, 24)
whole = (
    small | small | st.sampled_from([-1, 64, 4242, 4243, 2**16, 2**24, 2**31, 2**32, 2**53, -(2**53), 10**30, 10**400])
)
BY_TYPE = {
    int: whole,
    float: whole | st.sampled_from([0.5, -0.5, 1e308, -1e308]),
    str: st.sampled_from(WORDS),
    bool: st.booleans(),
    type(None): st.none(),
}
primitives = st.one_of(*BY_TYPE.values())
anything = st.recursive(primitives, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("a"), inner))


def arguments_of(kinds):
    for allowed in kinds:
        if allowed == (bytes,):
            yield from (whole, whole)
        else:
            yield st.one_of(*(BY_TYPE[kind] for kind in allowed))


def fitting(name):
    """Arguments of the right types, which get further than others do."""
    kinds = getclosurevars(ops.OPS[name]).nonlocals.get("kinds")  # of a pool call's own arguments
    if kinds is None:
        return st.tuples(st.just(name), *arguments_of(ops.parameters(name)[1]))
    own = arguments_of(get_args(kind) or (kind,) for kind in kinds)
    form = st.sampled_from(["sync", "callback", "promise"])
    return st.tuples(st.just(name), form, small, st.booleans(), BY_TYPE[str], *own)


def as_bytes(records):
    return json.dumps(records)[1:-1].encode() + b","


def survive(injected, crowded=False):
    """Put these bytes in the outbox, each time that the program has printed `here`."""
    resume = Sandbox.resume

    def tampered(box):
        records = resume(box)
        if any(record[:3] == ["write", "stdout", "here\n"] for record in records if isinstance(record, list)):
            at = next(index for index, record in enumerate(records) if isinstance(record, list) and "here\n" in record)
            records[at:at] = sandbox.read_records(injected)
        return records

    with patch.object(Sandbox, "resume", tampered):
        found = explore(program(CROWDED_HOST if crowded else HOST, fuel=600_000_000), Budget(schedules=2))
    for run in (outcome.run for outcome in found.outcomes):
        assert (run.stopped is None) != (run.exit_code is None)
        assert len(run.trace.lines) == run.stdout.count("\n") + (run.stdout[-1:] not in ("", "\n"))
        assert len(Trace.from_json(run.trace.to_json())) == len(run.trace)
        spans.jobs(run.trace), spans.messages(run.trace), spans.peak_buffered(run.trace)
    return found.outcomes[0].run


def fuzz_each():
    for name in sorted(ops.OPS):
        fuzzing(4)(given(fitting(name))(lambda record: survive(as_bytes([record])) and None))()


def fuzz_together():
    records = st.lists(st.sampled_from(sorted(ops.OPS)).flatmap(fitting) | st.integers(0, 1), min_size=1, max_size=4)

    @fuzzing(40)
    @given(records)
    def check(chosen):
        survive(as_bytes(chosen), crowded=True)

    check()


def fuzz_bytes():
    shapeless = anything | st.builds(
        lambda name, rest: [name, *rest], st.sampled_from(sorted(ops.OPS)), st.lists(anything)
    )

    @fuzzing(100)
    @given(st.binary() | st.lists(shapeless, min_size=1, max_size=3).map(as_bytes))
    @example(b"[" * 100_000)
    @example(b'["work","counting",NaN,""],')
    @example(b'["work","counting",1e999,""],')
    @example(b'["exit",' + b"9" * 5000 + b"],")
    @example(as_bytes([["atomics.wait", 1, 0, 0, "", 10**400, ""]]))
    @example(as_bytes([["zlib.createBrotliDecompress", "sync", 0, False, "", 1, 2**20, 99, 0, 9]] * 3))
    def check(injected):
        survive(injected)

    check()


@pytest.mark.parametrize("fuzz", [fuzz_each, fuzz_together, fuzz_bytes])
def test_nothing_that_a_guest_says_is_more_than_a_stop(fuzz):
    capped(fuzz, cpu_seconds=120 * FUZZ)


def test_what_is_injected_is_carried_out_or_refused():
    assert survive(as_bytes([["write", "stdout", "injected\n", "", 0]])).stdout == "injected\nhere\nlater\n"
    for record in (["write", "stdout", 5, "", 0], ["blob", 99, 0], ["absent"], []):
        assert survive(as_bytes([record])).stopped.reason is StopReason.UNSUPPORTED
