"""The parts of addresses, typed as Django's converters read them."""

from typing import Annotated

from ninja import Path

SLUG = r"^[-a-zA-Z0-9_]+$"

Slug = Annotated[str, Path(pattern=SLUG)]
Id = Annotated[int, Path(ge=0)]
