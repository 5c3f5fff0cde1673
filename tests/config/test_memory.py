import re
import sys

import pytest

from tests.live_site import Site
from tests.servers import wait_for


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a spike counts as growth")
def test_a_worker_process_is_replaced_when_it_has_grown_but_not_after_a_spike(tmp_path):
    host = Site(tmp_path, LOOPLAB_WORKERS="1")
    host.start(sys.executable, "-m", "celery", "-A", "config.celery", "worker", "--include=tests.config.leaking")
    try:
        host.python(
            "from tests.config.leaking import use_memory\n"
            "for megabytes, keep in (250, False), (250, True), (0, False): use_memory.delay(megabytes, keep)"
        )
        wait_for(lambda: len(re.findall(r"^process \d+\n", host.output, re.MULTILINE)) == 3, "the tasks")
    finally:
        host.process.terminate()
        host.process.wait()

    spiked, grew, fresh = re.findall(r"^process (\d+)", host.output, re.MULTILINE)
    assert spiked == grew != fresh
