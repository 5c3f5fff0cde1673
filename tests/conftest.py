import os
import shutil
import subprocess

import pytest

from tests.prerequisites import missing


@pytest.fixture(scope="session")
def node24():
    """The path of a real Node 24."""
    node = shutil.which(os.environ.get("LOOPLAB_NODE") or "node")
    if not node or not subprocess.check_output([node, "--version"], text=True).startswith("v24."):
        missing("Node 24 is needed: put it on PATH, or name it in LOOPLAB_NODE")
    return node
