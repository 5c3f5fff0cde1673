"""Turns a fault in the set-up into a line that says what to fix, in place of a traceback."""

import re
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def setup_problems() -> Iterator[None]:
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import CommandError
    from django.db import DatabaseError

    from simulator.assets import BuildError

    try:
        yield
    except (ImproperlyConfigured, CommandError, BuildError) as error:
        raise SystemExit(str(error)) from None
    except DatabaseError as error:
        reason = str(error).strip().partition("\n")[0]
        advice = " `looplab manage prepare` makes the tables." if re.search("no such table|relation", reason) else ""
        raise SystemExit(f"Cannot use the database: {reason.rstrip('.')}.{advice}") from None
