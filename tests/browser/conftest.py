import pytest

from tests.support.browser import Visitor, running_chromium
from tests.support.client import RemoteClient
from tests.support.processes import WITH_ENGINE


@pytest.fixture(scope="session")
def chromium():
    with running_chromium() as browser:
        yield browser


@pytest.fixture
def server(serve, on_sqlite):
    return serve(on_sqlite, command=WITH_ENGINE)


@pytest.fixture
def client(server):
    return RemoteClient(server)


@pytest.fixture
def visitor(chromium, server):
    """Makes a person with a browser of their own, or with `beside`, another tab of someone's."""
    visitors = []

    def arrive(beside=None, **options):
        context = beside.context if beside else chromium.new_context(**{"locale": "en-GB"} | options)
        visitors.append(Visitor(context, server.url))
        return visitors[-1]

    yield arrive
    complaints = [complaint for one in visitors for complaint in one.complaints]
    for context in {one.context for one in visitors}:
        context.close()
    assert complaints == []
