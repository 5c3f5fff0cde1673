"""Real hashing and compression: when it is skipped, how it is bounded, and what randomness does to a search."""

import base64
import hashlib
import zlib

import pytest
from cryptography.hazmat.primitives.serialization import load_pem_private_key, load_pem_public_key

from simulator import StopReason, explore
from simulator.node import host_work
from simulator.sized_cache import SizedCache
from simulator.trace import JobQueued
from tests.simulator.helpers import printed, program, run

CRYPTO = "const crypto = require('crypto'), zlib = require('zlib'), { promisify } = require('util');\n"
ARGUMENTS = "'pw', 'salt', 10, 4, 'sha256'"
KEY = hashlib.pbkdf2_hmac("sha256", b"pw", b"salt", 10, 4).hex()


@pytest.fixture
def computed(monkeypatch):
    """An empty cache, and the list of results that had to be computed."""
    results = []

    class Watched(SizedCache):
        def get(self, key, compute):
            return super().get(key, lambda: results.append(compute()) or results[-1])

    monkeypatch.setattr(host_work, "_cache", Watched(10_000, len))
    return results


def with_hash(source):
    names = "const hash = promisify(crypto.pbkdf2), show = (key) => console.log(key.toString('hex'));\n"
    return CRYPTO + names + source.replace("ARGS", ARGUMENTS)


@pytest.mark.parametrize(
    "source",
    [
        "crypto.pbkdf2(ARGS, () => console.log(4))",
        "crypto.pbkdf2(ARGS, function (error, derived) { console.log(derived.length); })",
        "new Promise((resolve) => crypto.pbkdf2(ARGS, resolve)).then(() => console.log(4))",
        "crypto.pbkdf2Sync(ARGS); console.log(4)",
        "const derived = crypto.pbkdf2Sync(ARGS); console.log(derived.length)",
        "(async () => { await Promise.all([1, 2].map(() => hash(ARGS))); console.log(4); })()",
        "hash(ARGS).then((derived) => console.log(derived.length))",
    ],
)
def test_a_key_that_nothing_looks_at_is_not_computed(source, computed):
    assert printed(with_hash(source)) == ["4"]
    assert computed == []


@pytest.mark.parametrize(
    "source",
    [
        "crypto.pbkdf2(ARGS, async (error, derived) => show(derived))",
        "crypto.pbkdf2(ARGS, (...all) => show(all[1]))",
        "crypto.pbkdf2(ARGS, function () { show(arguments[1]); })",
        "crypto.pbkdf2(ARGS, (error, derived = null) => show(derived))",
        "crypto.pbkdf2(ARGS, (error, derived) => show({ derived }.derived))",
        "crypto.pbkdf2(ARGS, (error, derived) => eval('show(der' + 'ived)'))",
        "crypto.pbkdf2(ARGS, ((error, derived) => show(derived)).bind(null))",
        "crypto.pbkdf2(ARGS, new Proxy(() => {}, { apply: (f, self, all) => show(all[1]) }))",
        "crypto.pbkdf2(ARGS, { method(error, derived) { show(derived); } }.method)",
        "crypto.pbkdf2(ARGS, require('async_hooks').AsyncResource.bind((error, derived) => show(derived)))",
        "const first = crypto.pbkdf2Sync(ARGS);\nconst second = first;\nshow(second)",
        "const { pbkdf2Sync: other } = crypto;\nshow(other(ARGS))",
        "const make = () => crypto.pbkdf2Sync(ARGS);\nshow(make())",
        "hash(ARGS).then(show)",
        "Promise.all([hash(ARGS)]).then(([derived]) => show(derived))",
        "(async () => { const derived = await hash(ARGS); show(derived); })()",
        "(async () => { for await (const derived of [hash(ARGS)]) show(derived); })()",
        "require('./helper.js')(hash(ARGS), show)",
    ],
)
def test_a_key_that_may_be_looked_at_is_real(source):
    assert printed(with_hash(source), files={"helper.js": "module.exports = (p, f) => p.then(f);"}) == [KEY]


def test_web_crypto_derives_a_key_with_the_same_job_as_pbkdf2():
    source = """crypto.subtle.importKey('raw', Buffer.from('pw'), 'PBKDF2', false, ['deriveBits']).then((key) => {
        const algorithm = { name: 'PBKDF2', salt: Buffer.from('salt'), iterations: 10, hash: 'SHA-256' };
        return crypto.subtle.deriveBits(algorithm, key, 32);
    }).then((bits) => show(Buffer.from(bits)));"""
    web, plain = run(with_hash(source)), run(with_hash("hash(ARGS).then(show)"))
    (job,), (same,) = web.trace.of(JobQueued), plain.trace.of(JobQueued)
    assert (web.stdout, job.api, job.parameters, job.cost) == (f"{KEY}\n", same.api, same.parameters, same.cost)


def test_a_hidden_file_s_keys_are_computed_only_if_it_looks_at_them(computed):
    hidden = frozenset({"main.js"})
    assert printed(with_hash("crypto.pbkdf2(ARGS, async () => console.log(await 4))"), hidden=hidden) == ["4"]
    assert computed == []
    assert printed(with_hash("crypto.pbkdf2(ARGS, (error, key) => show(key))"), hidden=hidden) == [KEY]


def test_a_skipped_key_is_never_printed():
    result = run(with_hash("const later = hash(ARGS); later.then(() => console.log(later));"))
    assert (result.stdout, result.stopped.reason) == ("", StopReason.UNSUPPORTED)


def test_a_search_computes_each_key_once(computed):
    found = explore(program(with_hash("for (const n of [1, 2]) hash(ARGS).then((k) => (console.log(n), show(k)));")))
    assert (len(found.outcomes), len(computed)) == (2, 1)


def test_the_limit_falls_at_the_same_place_whatever_the_cache_holds(computed, monkeypatch):
    monkeypatch.setattr(host_work, "LIMIT", 1_000_000)
    source = CRYPTO + "for (let i = 0; ; i++) console.log(crypto.pbkdf2Sync('pw', `${i}`, 1000, 4, 'sha1')[0]);"
    cold, warm = run(source), run(source)
    assert cold.stopped.reason is StopReason.HOST_WORK
    assert cold.trace == warm.trace
    assert len(computed) == len(cold.stdout.split()) > 0


def test_the_cache_is_bounded(computed):
    source = CRYPTO + "for (const salt of 'abcd') crypto.pbkdf2Sync('pw', salt, 1, 4000, 'sha1')[0];"
    run(source)
    run(source)
    assert len(computed) == 8


def test_eight_long_keys_with_salts_of_their_own_are_within_the_limit():
    source = """for (let i = 0; i < 8; i++) crypto.pbkdf2('pw', `${i}`, 1e5, 512, 'sha512', (error, key) => key[0]);
        process.exit(7);"""
    assert run(CRYPTO + source).exit_code == 7


def bomb():
    member = base64.b64encode(zlib.compress(bytes(1 << 20), wbits=31)).decode()
    return f"zlib.gunzip(Buffer.concat(Array(1000).fill(Buffer.from('{member}', 'base64'))), () => {{}})"


@pytest.mark.parametrize(
    "source",
    [
        "crypto.pbkdf2('pw', 'salt', 1e9, 64, 'sha512', () => {})",
        "crypto.pbkdf2Sync('pw', 'salt', 1, 2 ** 31 - 1, 'sha1')",
        "crypto.scryptSync('pw', 'salt', 8, { N: 2 ** 24, maxmem: 2 ** 50 })",
        "crypto.generateKeyPairSync('rsa', { modulusLength: 1e5 }).publicKey.export({ type: 'spki', format: 'pem' })",
        "zlib.brotliCompressSync(crypto.randomBytes(2 ** 22))",
        "for (let i = 0; ; i++) crypto.scrypt('pw', `${i}`, 8, (error, key) => console.log(key))",
        pytest.param(bomb(), id="bomb"),
    ],
)
def test_too_much_work_is_refused_before_it_is_done(source, computed):
    stop = run(CRYPTO + source).stopped
    assert (stop.reason, stop.place.line, computed) == (StopReason.HOST_WORK, 2, [])


@pytest.mark.parametrize(
    ("source", "complete"),
    [
        ("crypto.randomBytes(8, (error, bytes) => console.log(bytes.length))", True),
        ("const salt = crypto.randomBytes(8).toString('hex');\ncrypto.scrypt('pw', salt, 8, () => {})", True),
        ("crypto.generateKeyPair('ed25519', (error, key) => console.log(key.type))", True),
        ("crypto.randomBytes(8, (error, bytes) => console.log(bytes[0] > 9))", False),
        ("const salt = crypto.randomBytes(8);\nconsole.log(crypto.scryptSync('pw', salt, 8, { N: 2 }))", False),
        ("function scrypt(salt) { console.log(salt); }\nscrypt(crypto.randomBytes(8))", False),
        ("console.log(crypto.randomUUID())", False),
    ],
)
def test_a_search_is_incomplete_only_if_random_bytes_may_be_seen(source, complete):
    assert explore(program(CRYPTO + source)).complete is complete


@pytest.mark.parametrize("kind", ["'rsa', { modulusLength: 1025 }", "'ec', { namedCurve: 'P-384' }", "'ed448'"])
def test_an_exported_pair_is_a_valid_one_and_repeats(kind):
    source = f"""{CRYPTO}const {{ publicKey, privateKey }} = crypto.generateKeyPairSync({kind});
        console.log(publicKey.export({{ type: 'spki', format: 'pem' }}));
        console.log(privateKey.export({{ type: 'pkcs8', format: 'pem' }}));"""
    text = run(source).stdout
    public, private, _ = text.encode().split(b"\n\n")
    assert load_pem_private_key(private, None).public_key() == load_pem_public_key(public)
    assert run(source).stdout == text
