import pytest

from tests.support.client import RemoteClient
from tests.support.shared import SharedServers


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def shared_pair(request, tmp_path_factory):
    settings = {"RINGSIDE_DATABASE_URL": f"sqlite:///{tmp_path_factory.mktemp('pair')}/ringside.db"}
    if request.param == "postgres":
        postgres, redis = map(request.getfixturevalue, ["postgres", "redis_server"])
        settings = {"RINGSIDE_DATABASE_URL": postgres.new_database(), "RINGSIDE_REDIS_URL": redis.url}
    with SharedServers(settings, count=2) as shared:
        yield shared


@pytest.fixture
def clients(shared_pair):
    """Of two servers on one empty database."""
    with shared_pair.lent() as servers:
        yield [RemoteClient(server) for server in servers]
