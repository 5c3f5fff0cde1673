import os

import pytest


def missing(reason):
    """Skip a test whose prerequisite is absent, except in CI, which must run everything."""
    if os.environ.get("CI") == "true":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)
