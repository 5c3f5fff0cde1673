"""Key pairs. A key is only a seed until the program exports it."""

from contextlib import suppress
from functools import cache
from itertools import count
from math import gcd, prod
from random import Random
from typing import Any

from simulator import costs
from simulator.kernel.clock import MS
from simulator.node.crypto_random import Entropy
from simulator.node.crypto_unread import Use, is_unread
from simulator.node.host_work import HostWork, refuse_if_huge
from simulator.node.pool_calls import Caller, Failure, Steps, pooled

_CURVES = {"prime256v1": "SECP256R1", "secp384r1": "SECP384R1", "secp521r1": "SECP521R1", "secp256k1": "SECP256K1"}
#: The host's time for an RSA key of 2048 bits, and for any other kind.
_RSA_WORK, _CURVE_WORK = 60 * MS, 1 * MS
_FUEL_PER_EXPORT = 3_000_000


@pooled("crypto.generateKeyPair")
def generate(caller: Caller, kind: str, bits: int, exponent: int, curve: str, callback: str) -> Steps[tuple[int, bool]]:
    """The result is the pair's seed, and whether the program can see the keys."""
    seed = caller.isolate.part(Entropy).stream.getrandbits(48)
    detail = f" modulusLength={bits}" if kind == "rsa" else f" namedCurve={curve}" if curve else ""
    yield caller.trip("generate", costs.rsa_key(bits) if kind == "rsa" else costs.CURVE_KEY, f"type={kind}{detail}")
    if kind == "rsa" and (bits < 512 or exponent < 3 or exponent % 2 == 0):
        reason = "1C8000AB:Provider routines::key size too small" if bits < 512 else "020000B2:rsa routines::invalid e"
        raise Failure(message=f"error:{reason}")
    return seed, not is_unread(caller, callback, Use.NONE)


@pooled("crypto.KeyObject.export", sync="crypto.KeyObject.export")
def export(
    caller: Caller, seed: int, kind: str, bits: int, exponent: int, curve: str, private: bool, layout: str, pem: bool
) -> Steps[bytes]:
    from cryptography.hazmat.primitives import serialization as formats

    def compute() -> bytes:
        key = _private_key(Random(seed), kind, bits, exponent, curve)
        return bytes(key.private_bytes(formats.Encoding.DER, formats.PrivateFormat.PKCS8, formats.NoEncryption()))

    process = caller.isolate.process
    process.use_randomness(caller.isolate)
    work = _RSA_WORK * max(0.2, (bits / 2048) ** 3.5) if kind == "rsa" else _CURVE_WORK
    refuse_if_huge(caller, work, "Use a shorter key")
    stored = process.part(HostWork).reserve(caller, work, ("key pair", seed, kind, bits, exponent, curve), compute)()
    process.meter.charge(_FUEL_PER_EXPORT)
    key = formats.load_der_private_key(stored, None, unsafe_skip_rsa_key_validation=True)
    encoding = formats.Encoding.PEM if pem else formats.Encoding.DER
    yield caller.trip("export", costs.CURVE_KEY, f"type={layout}")
    if private:
        wrapped = formats.PrivateFormat.PKCS8 if layout == "pkcs8" else formats.PrivateFormat.TraditionalOpenSSL
        return key.private_bytes(encoding, wrapped, formats.NoEncryption())
    public = formats.PublicFormat.PKCS1 if layout == "pkcs1" else formats.PublicFormat.SubjectPublicKeyInfo
    return key.public_key().public_bytes(encoding, public)


def _private_key(random: Random, kind: str, bits: int, exponent: int, curve: str) -> Any:
    """cryptography's own generators cannot be seeded."""
    from cryptography.hazmat.primitives.asymmetric import ec, ed448, ed25519, rsa, x448, x25519

    if kind == "ec":
        group = getattr(ec, _CURVES[curve])()
        return ec.derive_private_key(1 + random.getrandbits(group.key_size - 1), group)
    if kind == "rsa":
        p, q = _prime(random, bits - bits // 2, exponent), _prime(random, bits // 2, exponent)
        d = pow(exponent, -1, (p - 1) * (q - 1))
        public = rsa.RSAPublicNumbers(exponent, p * q)
        numbers = rsa.RSAPrivateNumbers(p, q, d, d % (p - 1), d % (q - 1), pow(q, -1, p), public)
        return numbers.private_key(unsafe_skip_rsa_key_validation=True)
    others: dict[str, tuple[Any, int]] = {
        "ed25519": (ed25519.Ed25519PrivateKey, 32),
        "x25519": (x25519.X25519PrivateKey, 32),
        "ed448": (ed448.Ed448PrivateKey, 57),
        "x448": (x448.X448PrivateKey, 56),
    }
    key_class, size = others[kind]
    return key_class.from_private_bytes(random.randbytes(size))


def _prime(random: Random, bits: int, exponent: int) -> int:
    # With its two top bits set, the product of two such numbers has its full length.
    return next(
        candidate
        for candidate in count(random.getrandbits(bits) | 3 << bits - 2 | 1, 2)
        if gcd(candidate, _small_primes()) == 1 and gcd(candidate - 1, exponent) == 1 and _passes_fermat(candidate)
    )


@cache
def _small_primes() -> int:
    """The product of the odd primes below 2000."""
    return prod(
        number for number in range(3, 2000, 2) if all(number % divisor for divisor in range(3, min(number, 45)))
    )


def _passes_fermat(number: int) -> bool:
    """For a prime, (1 / m) ** (number - 2) is m. Checking that as an RSA signature is 8 times quicker than `pow`."""
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric import padding, rsa

    size = (number.bit_length() + 7) // 8
    padded = int.from_bytes(b"\0\1" + b"\xff" * (size - 4) + b"\0\1")
    with suppress(InvalidSignature, ValueError):
        key = rsa.RSAPublicNumbers(number - 2, number).public_key()
        key.recover_data_from_signature(pow(padded, -1, number).to_bytes(size), padding.PKCS1v15(), None)
        return True
    return False
