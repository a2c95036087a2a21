from contextlib import closing, nullcontext

import pytest
import redis
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from ringside.app import create_app
from ringside.settings import read_settings
from ringside.store.redis.link import RedisLink
from ringside.store.redis.locks import TurnLocks
from ringside.store.redis.wakeups import CHANNEL, Wakeups
from ringside.store.tables import metadata
from ringside.usecases.games import history
from ringside.usecases.games.kinds import gyges
from ringside.usecases.services import Services
from tests.support.client import AINO, LocalClient
from tests.support.processes import free_port


def test_the_migrations_make_the_tables_that_the_code_expects(api):
    with api.app.extensions["services"].database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_transaction_that_fails_leaves_nothing(api):
    database = api.app.extensions["services"].database
    with pytest.raises(ZeroDivisionError), database.writing() as connection:
        _ = connection.exec_driver_sql("DELETE FROM caches").rowcount / 0
    with database.reading() as connection:
        assert connection.exec_driver_sql("SELECT id FROM caches").all() == [("classic",)]


def test_the_database_decides_when_the_lock_has_failed(api, monkeypatch):
    services, table = api.app.extensions["services"], api.create()
    monkeypatch.setattr(services.locks, "hold", lambda _: nullcontext())
    loaded = []

    def decide(game, _now):
        loaded.append(game.version)
        if len(loaded) == 1:
            table.play("112233")
        return history.Change(gyges.moved(game.state, gyges.game_of(game.state).play("321123"), None))

    history.change(services, table.id, decide)
    assert loaded == [1, 2]
    assert [(event["by"], event["move"]) for event in table.events()[1:]] == [
        ("south", "112233"),
        ("north", "321123"),
    ]


def test_a_turn_lock_is_in_redis_while_held_and_expires_by_itself(redis_server):
    with redis.Redis.from_url(redis_server.url) as client, closing(RedisLink(redis_server.url)) as link:
        locks = TurnLocks(link, Wakeups(link))
        with locks.hold("mine"):
            assert 0 < client.pttl("ringside:turn:mine") <= 5000
        assert not client.exists("ringside:turn:mine")
        client.set("ringside:turn:theirs", "someone else's")
        with locks.hold("theirs"):
            pass
        assert client.get("ringside:turn:theirs") == b"someone else's"


def test_other_processes_are_woken_by_a_move_and_by_a_deletion(local, on_postgres, redis_server):
    api = local(on_postgres)
    table = api.create()
    with redis.Redis.from_url(redis_server.url) as client, client.pubsub() as listener:
        listener.subscribe(CHANNEL)
        assert listener.get_message(timeout=10)["type"] == "subscribe"
        table.play("321123")
        assert api.request("DELETE", table.path, token=AINO).status == 204
        assert [listener.get_message(timeout=10)["data"].decode() for _ in range(2)] == [table.id] * 2


def test_a_database_that_is_absent_or_not_migrated_is_503(backend):
    absent = {"RINGSIDE_DATABASE_URL": f"postgresql://127.0.0.1:{free_port()}/ringside"}
    for settings, state in ((backend, "not_migrated"), (absent, "unavailable")):
        with closing(Services(read_settings(settings))) as services:
            client = LocalClient(create_app(services))
            assert client.get("/healthz").status == 200
            ready = client.get("/readyz")
            assert (ready.refusal, ready.body["database"]) == ((503, "unavailable"), state)
    reply = client.get("games")
    assert (reply.refusal, reply.headers["Retry-After"]) == ((503, "unavailable"), "2")
