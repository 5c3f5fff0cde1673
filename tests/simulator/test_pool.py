from pathlib import Path

import pytest

from simulator.node.pool import pool_size
from simulator.trace import JobQueued, JobStarted, Phase, Printed, Worked
from tests.simulator.helpers import orders, printed, run

MODULES = "const crypto = require('crypto'), dns = require('dns'), fs = require('fs'), zlib = require('zlib');\n"
MS = 1_000_000


@pytest.mark.parametrize(
    ("setting", "size"),
    [
        *[(None, 4), ("8", 8), (" +2", 2), ("3x", 3), ("2.9", 2)],
        *[("0", 1), ("", 1), ("abc", 1)],
        *[("-1", 1024), ("5000", 1024), ("0" * 15 + "2", 4)],
    ],
)
def test_the_size_is_read_as_libuv_reads_it(setting, size):
    assert pool_size(setting) == size


@pytest.mark.parametrize(
    ("source", "trips"),
    [
        ("crypto.scrypt('a', 'b', 8, () => {})", 1),
        ("crypto.generateKeyPair('ed25519', () => {})", 1),
        ("crypto.randomBytes(0, () => {}); crypto.randomBytes(8); crypto.hash('md5', 'a')", 0),
        ("crypto.randomInt(9, () => crypto.randomInt(9, () => {})); crypto.randomInt(9, () => {})", 1),
        ("zlib.gzip(Buffer.alloc(2 ** 20), () => {})", 2),
        ("zlib.gzip(crypto.randomBytes(2 ** 20), () => {})", 66),
        ("zlib.gunzip(zlib.gzipSync(Buffer.alloc(2 ** 20)), () => {})", 66),
        ("dns.lookup('localhost', () => {}); dns.lookup('localhost', () => {})", 2),
        ("dns.lookup('::1', () => {}); dns.resolve4('example.com', () => {})", 0),
    ],
)
def test_a_call_makes_as_many_trips_as_in_node(source, trips):
    result = run(MODULES + source)
    assert (result.exit_code, len(result.trace.of(JobQueued))) == (0, trips)


def test_a_sync_form_blocks_its_thread_for_the_cost_of_the_job():
    call = "('a', 'b', 100000, 128, 'sha512'"
    result = run(f"{MODULES}crypto.pbkdf2Sync{call}); crypto.pbkdf2{call}, () => {{}});")
    (work,), (job,) = result.trace.of(Worked), result.trace.of(JobQueued)
    assert (work.api, job.api) == ("crypto.pbkdf2Sync", "crypto.pbkdf2")
    assert work.parameters == job.parameters == "iterations=100000 keylen=128 digest=sha512"
    assert job.cost == pytest.approx(work.cost, rel=0.01)
    assert job.time == pytest.approx(58 * MS, rel=0.05)


def test_slow_lookups_leave_half_of_the_threads_to_other_jobs():
    source = "for (const name of 'abcd') dns.lookup(`${name}.org`, () => {}); fs.stat('.', () => console.log('stat'));"
    trace = run(MODULES + source).trace
    apis = {job.job: job.api for job in trace.of(JobQueued)}
    early = [apis[start.job] for start in trace.of(JobStarted) if start.time < 10 * MS]
    assert early == ["dns.lookup", "dns.lookup", "fs.stat"]


def test_resolve_passes_a_full_pool_and_lookup_does_not():
    source = """crypto.pbkdf2('a', 'b', 5e6, 64, 'sha512', () => console.log('hash'));
        dns.lookup('example.com', () => console.log('lookup'));
        dns.resolve4('example.com', () => console.log('resolve'));"""
    settings = {"env": {"UV_THREADPOOL_SIZE": "1"}}
    assert orders(MODULES + source, **settings) == {"resolve hash lookup": False}
    assert run(MODULES + source, **settings).trace.of(Printed)[0].phase is Phase.POLL


def test_answers_from_a_name_server_come_in_any_order():
    source = "for (const name of 'ab') dns.resolve(`${name}.org`, () => console.log(name));"
    assert orders(MODULES + source) == {"a b": False, "b a": False}


def test_names_resolve_by_the_table():
    source = """(async () => {
        const { address } = await dns.promises.lookup('Example.com');
        console.log(address.startsWith('203.0.113.'), address === (await dns.promises.resolve4('example.com'))[0]);
        await dns.promises.lookup('nowhere.invalid').catch((error) => console.log(error.message));
        await dns.promises.resolve6('nodot').catch((error) => console.log(error.message));
    })();"""
    expected = ["true true", "getaddrinfo ENOTFOUND nowhere.invalid", "queryAaaa ENOTFOUND nodot"]
    assert printed(MODULES + source) == expected


def test_no_argument_makes_the_simulator_fail():
    assert printed(Path(__file__).with_name("odd_arguments.cjs").read_text()) == ["survived"]
