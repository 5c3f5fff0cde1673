"""One person as a roster names them. Reading a roster needs no database, so nothing here imports a model."""

import unicodedata
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

MAX_PEOPLE = 5_000
MAX_LENGTH = 200
#: What tells one person from another, named as on `Enrolment`.
IDENTITIES = {"canvas_id": "Canvas ID", "student_id": "student ID", "login_id": "login", "email": "address"}
#: Left behind by copying from web pages and mail: zero-width space, direction marks, byte order mark.
_INVISIBLE = dict.fromkeys([0x200B, 0x200E, 0x200F, 0xFEFF])
#: Word processors curl quotes, even in an address, and a search is typed with straight ones.
_STRAIGHT = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
_CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ")
_TIDYING = {**_INVISIBLE, **_STRAIGHT, **_CONTROLS}


class RosterError(ValueError):
    """Nothing was changed. The message is for the person who asked."""


@dataclass(frozen=True)
class Problem:
    """Why a line is left out."""

    line: int
    reason: str

    def __str__(self) -> str:
        return f"Line {self.line}: {self.reason}"


@dataclass(frozen=True)
class Entry:
    line: int
    name: str = ""
    email: str = ""
    student_id: str = ""
    login_id: str = ""
    canvas_id: str = ""
    section: str = ""

    @property
    def fault(self) -> str | None:
        if any(len(str(value)) > MAX_LENGTH for value in vars(self).values()):
            return f"a value is over {MAX_LENGTH} characters long."
        if self.email and not is_address(self.email):
            return f"“{self.email}” is not an email address."
        if not identities(self):
            return f"{f'“{self.name}”' if self.name else 'it'} has no address, student ID or login."
        return None


def identities(person: object) -> list[tuple[str, str]]:
    """Of an `Entry` or an `Enrolment`. Two that share one are the same person."""
    return [(field, value.casefold()) for field in IDENTITIES if (value := getattr(person, field))]


def is_address(text: str) -> bool:
    try:
        validate_email(text)
    except ValidationError:
        return False
    return True


def tidy(text: str) -> str:
    """One line, with single spaces, straight quotes and no control characters."""
    return " ".join(unicodedata.normalize("NFC", text.translate(_TIDYING)).split())
