"""Names for addresses."""

import re
from collections.abc import Iterator
from itertools import count

from django.utils.text import slugify

#: It leaves room for a number.
_MAX_STEM = 90


def slug_of(name: str, otherwise: str) -> str:
    """A name that is a slug already is kept as it is."""
    return name if re.fullmatch(r"[-\w]{1,100}", name, re.ASCII) else slugify(name)[:_MAX_STEM] or otherwise


def candidates(stem: str) -> Iterator[str]:
    """The stem, and then numbered ones in case it is taken."""
    stem = stem[:_MAX_STEM]
    yield stem
    yield from (f"{stem}-{number}" for number in count(2))
