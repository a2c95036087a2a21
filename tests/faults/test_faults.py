import resource
from copy import deepcopy

import pytest

from tests.faults.checker import Ledger, faults_in
from tests.faults.soak import soak
from tests.support.boards import SHORTEST
from tests.support.client import AINO, RemoteClient


@pytest.mark.slow
def test_every_kind_of_fault_on_postgresql_and_redis():
    assert soak(moves=500, faults=13, seed=1) == []


@pytest.mark.slow
def test_two_servers_on_one_sqlite_file_are_killed_under_load(tmp_path):
    assert soak(moves=300, faults=5, seed=2, sqlite=tmp_path / "ringside.db") == []


def test_a_full_disk_refuses_moves_and_loses_none(serve, on_sqlite):
    """No file of the server's may grow past a size, which SQLite meets as it would a full disk."""
    room = [400_000]
    server = serve(
        on_sqlite, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room[0], room[0]))
    )
    table = RemoteClient(server).create(kind="race", race={"size": 1000, "steps": [1, 2], "starts": [900, 0]})
    version = 1
    while (reply := table.post("moves", {"version": version}, AINO)).status == 201:
        version = reply.body["version"]
    assert (reply.refusal, version > 2) == ((503, "unavailable"), True)
    assert table.now()["version"] == version
    server.kill()
    room[0] = resource.RLIM_INFINITY
    server.start()
    assert len(table.events()) == version
    assert table.post("moves", {"version": version}).status == 201


def renumbered(events):
    return [event | {"version": version} for version, event in enumerate(events, 1)]


@pytest.mark.parametrize(
    ("spoil", "found"),
    [
        (lambda _, events: None, "the game is lost"),
        (lambda _, events: events[:3] + events[4:], "gap or a repeat"),
        (lambda _, events: renumbered(events[:6] + events[7:]), "not the acknowledged ones"),
        (lambda _, events: renumbered(events[:4] + events[3:]), "not the acknowledged ones"),
        (
            lambda _, events: renumbered([*events[:3], events[5], events[4], events[3], *events[6:]]),
            "d1-e3 is not the first",
        ),
        (lambda _, events: [*events[:3], events[3] | {"move": "d1-e4"}, *events[4:]], "version 4 is illegal"),
        (lambda _, events: [*events[:3], events[3] | {"position": ""}, *events[4:]], "wrong position"),
        (lambda _, events: events[:-1], "does not end in"),
        (lambda ledger, events: ledger.watched[0].pop(2) and events, "a watcher did not see"),
        (lambda ledger, events: setattr(ledger, "is_deleted", True) or events, "still there"),
    ],
)
def test_the_checker_finds_a_broken_history(calculator, spoil, found):
    table = calculator.create()
    table.play(*SHORTEST)
    table.post("resign").ok(201)
    history = table.events()
    ledger = Ledger(table.id, list(enumerate(SHORTEST, 1)), [deepcopy(history)])
    assert list(faults_in(ledger, history)) == []
    assert found in " ".join(faults_in(ledger, spoil(ledger, history)))
