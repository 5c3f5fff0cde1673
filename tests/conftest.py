import os
import shutil
import subprocess

import pytest
from django.conf import settings

from tests.prerequisites import missing


@pytest.fixture(scope="session")
def node24():
    """The path of a real Node 24."""
    node = shutil.which(os.environ.get("LOOPLAB_NODE") or "node")
    if not node or not subprocess.check_output([node, "--version"], text=True).startswith("v24."):
        missing("Node 24 is needed: put it on PATH, or name it in LOOPLAB_NODE")
    return node


@pytest.fixture(autouse=True)
def empty_queues():
    """No worker reads them, and a sweep would take an earlier test's messages for a backlog."""
    for message in settings.DATA.glob("queue/*"):
        message.unlink()
