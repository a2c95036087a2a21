from contextlib import ExitStack, closing

import hypothesis
import pytest
import redis

from ringside.app import create_app
from ringside.settings import read_settings
from ringside.store import schema
from ringside.usecases.services import Services
from tests.support.client import Clock, LocalClient
from tests.support.processes import Redis, Server, running_postgres

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail a test that would be skipped.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Skipping is not allowed here. {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as server:
        yield server


@pytest.fixture(scope="session")
def redis_server():
    with Redis() as server:
        yield server


@pytest.fixture
def on_sqlite(tmp_path):
    return {"RINGSIDE_DATABASE_URL": f"sqlite:///{tmp_path}/ringside.db"}


@pytest.fixture
def on_postgres(postgres, redis_server):
    with redis.Redis.from_url(redis_server.url) as client:
        client.flushall()
    return {"RINGSIDE_DATABASE_URL": postgres.new_database(), "RINGSIDE_REDIS_URL": redis_server.url}


@pytest.fixture(params=["sqlite", "postgres"])
def backend(request):
    """The settings of an empty database: SQLite alone, then PostgreSQL with Redis."""
    return request.getfixturevalue(f"on_{request.param}")


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def local(clock, cleanup):
    """Makes the app in this process from settings, on a clock that the test moves."""

    def make(settings):
        services = cleanup(closing(Services(read_settings(settings), clock)))
        schema.migrate(services.database)
        return LocalClient(create_app(services))

    return make


@pytest.fixture
def api(local, backend):
    return local(backend)


@pytest.fixture
def calculator(local, on_sqlite):
    """For routes that never touch the database."""
    return local(on_sqlite)


@pytest.fixture
def serve(cleanup):
    """Starts `ringside serve`, and afterwards checks that it logged no fault."""
    servers = []

    def start(settings, *arguments, **options):
        servers.append(cleanup(Server(settings, *arguments, **options)))
        return servers[-1]

    yield start
    for server in servers:
        assert "Traceback" not in server.output(), server.output()
