"""The real settings, on a throwaway data folder, whatever set-up the developer's shell points at."""

import os
import tempfile

for _name in ("LOOPLAB_DATABASE_URL", "LOOPLAB_REDIS_URL", "LOOPLAB_URL", "LOOPLAB_DEBUG", "LOOPLAB_GRADING_TIMEOUT"):
    os.environ.pop(_name, None)
os.environ.pop("LOOPLAB_EMAIL_URL", None)
_data = tempfile.TemporaryDirectory(prefix="looplab-tests-")
os.environ["LOOPLAB_DATA"] = _data.name

from config.settings import *  # noqa: E402, F403
