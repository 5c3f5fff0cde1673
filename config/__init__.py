"""Settings, URLs, the Celery app and the `looplab` command.

Nothing is imported here, so that `looplab simulate` and `looplab grade` start without Django or Celery.
"""

import os

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
