from django.contrib.auth.hashers import Argon2PasswordHasher
from django.utils.crypto import get_random_string

UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"


class Argon2idHasher(Argon2PasswordHasher):
    """OWASP's minimum for Argon2id, so that a whole class can sign in within the same minute."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1


def generate_password() -> str:
    """79 random bits that can be read out or copied by hand."""
    return "-".join(get_random_string(4, UNMISTAKABLE) for _ in range(4))
