import pytest

from tests.config.hosts import Hosts
from tests.config.small_disk import small_disk
from tests.servers import postgres, redis_server


@pytest.fixture(scope="session")
def disk():
    with small_disk() as disk:
        yield disk


@pytest.fixture(scope="session")
def hosts(disk, tmp_path_factory):
    """Shared, since starting them takes seconds. A test that breaks something mends it."""
    folder = tmp_path_factory.mktemp("hosts")
    with postgres(disk=disk) as database, redis_server() as redis, Hosts(folder, database, redis).running() as hosts:
        yield hosts
