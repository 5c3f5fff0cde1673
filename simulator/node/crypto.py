"""crypto's hashes, and the keys that it derives from passwords."""

import hashlib
import hmac
from collections.abc import Callable
from typing import Any

from simulator import costs, limits
from simulator.isolate import Isolate
from simulator.node.crypto_random import Salts
from simulator.node.crypto_unread import Use, is_unread
from simulator.node.host_work import FUEL_PER_HOST_NS, HostWork, refuse_if_huge
from simulator.node.pool_calls import Caller, Failure, Steps, pooled
from simulator.recorder import place

_STATE_BYTES = 1000
#: What hashlib calls them.
_NAMES = {name: name.replace("-", "_") for name in costs.DIGESTS} | {"blake2b512": "blake2b", "blake2s256": "blake2s"}


def _blocks(digest: str, size: int) -> int:
    return -(-size // hashlib.new(_NAMES[digest]).digest_size)


def _hashing(caller: Caller, digest: str, size: int) -> float:
    """The time that hashing so many bytes takes. Python takes about as long, and pays in fuel."""
    nanoseconds = costs.CRYPTO_CALL + size * costs.DIGESTS[digest][1]
    caller.isolate.process.meter.charge(int(nanoseconds * FUEL_PER_HOST_NS))
    return nanoseconds


class Hashes:
    """The states of hashes that are fed in several pieces, with their bytes so far, by the guest's number for each."""

    def __init__(self, isolate: Isolate) -> None:
        self.states: dict[int, tuple[Any, int]] = {}


@pooled("crypto.createHash", sync="crypto.createHash")
@pooled("crypto.createHmac", sync="crypto.createHmac")
def feed(caller: Caller, digest: str, key: bytes, number: int, original: int, data: bytes, last: bool) -> Steps[object]:
    """Add to hash `number`, which begins as a copy of hash `original` if there is one."""
    states, process = caller.isolate.part(Hashes).states, caller.isolate.process
    name = _NAMES[digest]
    state, fed = states.pop(number, (None, 0))
    if state is None:
        process.hold(_STATE_BYTES)
        if original in states:
            state, fed = states[original][0].copy(), states[original][1]
        else:
            state = hmac.new(key, digestmod=name) if caller.api == "crypto.createHmac" else hashlib.new(name)
    cost = costs.steady(_hashing(caller, digest, len(key) + len(data)))
    state.update(data)
    fed += len(data)
    # The last step names the whole hash, as `crypto.hash` would, however it was cut up.
    yield caller.trip("hash", cost, f"digest={digest} " + (f"bytes={fed}" if last else f"piece={len(data)}"))
    if not last:
        states[number] = state, fed
        return None
    process.hold(-_STATE_BYTES)
    return state.hexdigest()


def _at_once(caller: Caller, digest: str, data: bytes, key: bytes | None) -> Steps[bytes]:
    name = _NAMES[digest]
    cost = costs.steady(_hashing(caller, digest, len(data) + len(key or b"")))
    result = hashlib.new(name, data).digest() if key is None else hmac.digest(key, data, name)
    parameters = f"digest={digest} bytes={len(data)}"
    del data, key  # the job may wait for long, and they are not counted as memory
    yield caller.trip("hash", cost, parameters)
    return result


@pooled("crypto.hash", sync="crypto.hash")
def hash_at_once(caller: Caller, digest: str, data: bytes) -> Steps[str]:
    """As text, which saves the guest a request for the bytes."""
    return (yield from _at_once(caller, digest, data, None)).hex()


@pooled("crypto.subtle.digest")
def subtle_digest(caller: Caller, digest: str, data: bytes) -> Steps[bytes]:
    return _at_once(caller, digest, data, None)


@pooled("crypto.subtle.sign")
@pooled("crypto.subtle.verify")
def subtle_hmac(caller: Caller, digest: str, key: bytes, data: bytes) -> Steps[bytes]:
    return _at_once(caller, digest, data, key)


def _derive(
    caller: Caller,
    callback: str,
    secrets: tuple[bytes, ...],
    size: int,
    parameters: str,
    nanoseconds: float,
    compute: Callable[[], bytes],
) -> Steps[object]:
    """The result is the key, or None if the program cannot see it."""
    isolate, process = caller.isolate, caller.isolate.process
    if min(size, nanoseconds) < 0:
        raise ValueError("a negative amount of work")
    refuse_if_huge(caller, nanoseconds, "Use fewer iterations, a lower cost or a shorter key")
    if size > limits.MEMORY // 2:
        raise limits.out_of_memory(place(caller.stack))
    caller.keep(*secrets)
    result = None
    if size and not is_unread(caller, callback, Use.SIZE):
        if process.part(Salts).are_random:
            process.use_randomness(isolate)
        result = process.part(HostWork).reserve(caller, nanoseconds, (parameters, *secrets), compute)
    step = caller.api.partition(".")[2].removesuffix("Sync")
    yield caller.trip(step, costs.steady(costs.CRYPTO_CALL + nanoseconds), parameters)
    if not size and step != "scrypt":
        raise Failure(message="Deriving bits failed")
    return result


@pooled("crypto.pbkdf2")
def pbkdf2(
    caller: Caller, password: bytes, salt: bytes, iterations: int, size: int, digest: str, callback: str
) -> Steps[object]:
    def compute() -> bytes:
        # cryptography's is a third quicker than hashlib's, but it has fewer digests.
        from cryptography.hazmat.primitives import hashes
        from cryptography.hazmat.primitives.kdf.pbkdf2 import PBKDF2HMAC

        if algorithm := getattr(hashes, _NAMES[digest].upper(), None):
            return PBKDF2HMAC(algorithm(), size, salt, iterations).derive(password)
        return hashlib.pbkdf2_hmac(_NAMES[digest], password, salt, iterations, size)

    blocks = _blocks(digest, size)
    iteration, byte = costs.DIGESTS[digest]
    nanoseconds = blocks * ((iterations + 2) * iteration + len(salt) * byte) + len(password) * byte
    parameters = f"iterations={iterations} keylen={size} digest={digest}"
    return _derive(caller, callback, (password, salt), size, parameters, nanoseconds, compute)


@pooled("crypto.scrypt")
def scrypt(
    caller: Caller, password: bytes, salt: bytes, size: int, n: int, r: int, p: int, callback: str
) -> Steps[object]:
    memory = 128 * r * (n + p + 2)

    def compute() -> bytes:
        if memory > limits.MEMORY:
            raise limits.out_of_memory(place(caller.stack))
        caller.isolate.process.meter.check_backstops(memory)
        return hashlib.scrypt(password, salt=salt, n=n, r=r, p=p, maxmem=memory, dklen=size)

    # Before and after its mixing, scrypt is a pbkdf2 of one iteration.
    iteration, byte = costs.DIGESTS["sha256"]
    before = 4 * r * p * (3 * iteration + len(salt) * byte)
    after = _blocks("sha256", size) * (3 * iteration + 128 * r * p * byte)
    nanoseconds = n * r * p * costs.SCRYPT + before + after
    parameters = f"N={n} r={r} p={p} keylen={size}"
    return _derive(caller, callback, (password, salt), size, parameters, nanoseconds, compute)


@pooled("crypto.hkdf")
def hkdf(caller: Caller, digest: str, key: bytes, salt: bytes, info: bytes, size: int, callback: str) -> Steps[object]:
    blocks = min(255, _blocks(digest, size))

    caller.isolate.process.meter.charge(blocks * limits.PER_JOB_RECORD)

    def compute() -> bytes:
        secret, pieces = hmac.digest(salt, key, _NAMES[digest]), [b""]
        for counter in range(1, blocks + 1):
            pieces.append(hmac.digest(secret, pieces[-1] + info + bytes([counter]), _NAMES[digest]))
        return b"".join(pieces)[:size]

    nanoseconds = blocks * costs.CRYPTO_CALL + (len(key) + len(salt) + blocks * len(info)) * costs.DIGESTS[digest][1]
    return _derive(caller, callback, (key, salt, info), size, f"keylen={size} digest={digest}", nanoseconds, compute)
