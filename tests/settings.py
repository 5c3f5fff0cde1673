"""The real settings, on a throwaway data folder, whatever set-up the developer's shell points at."""

import os
import tempfile

for _name in [name for name in os.environ if name.startswith("LOOPLAB_") and name != "LOOPLAB_NODE"]:
    del os.environ[_name]
_data = tempfile.TemporaryDirectory(prefix="looplab-tests-")
os.environ["LOOPLAB_DATA"] = _data.name

from config.settings import *  # noqa: E402, F403

LINGER_SECONDS = 0  # most tests have no worker to wait for
