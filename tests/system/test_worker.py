"""The engine's real processes."""

import os
import signal
import subprocess

from ringside.store.database import Database
from tests.support.boards import START
from tests.support.client import RemoteClient
from tests.support.processes import WITH_ENGINE, Worker, eventually


def test_a_bot_moves_once_though_its_worker_is_killed_as_it_thinks(serve, backend, cleanup):
    client = RemoteClient(serve(backend))
    worker, database = cleanup(Worker(backend)), Database(backend["RINGSIDE_DATABASE_URL"])

    def running():
        with database.reading() as connection:
            return connection.exec_driver_sql("SELECT attempt FROM jobs WHERE status = 'running'").scalar()

    killed = worker.children()
    table = client.create(position=START, seats={"south": "bot:5"})
    assert eventually(running) == 1
    for child in killed:
        os.kill(child, signal.SIGKILL)
    assert table.now()["moves"] == []
    eventually(lambda: running() == 2)
    table.after_plies(1)
    assert ([event["type"] for event in table.events()], running()) == (["created", "move"], None)
    assert set(worker.children()).isdisjoint(killed)
    database.close()


def test_a_long_analysis_holds_up_neither_a_bot_nor_a_request(serve, backend):
    client = RemoteClient(serve(backend, command=WITH_ENGINE))
    job = f"jobs/{client.post('gyges/analysis', {'position': START, 'seconds': 30}).ok(202)['id']}"
    eventually(lambda: client.get(job).ok()["progress"] > 0)
    table = client.create(position=START, seats={"north": "bot:3"})
    stream = client.stream(table, "?after=2")
    table.play("a1-a4")
    assert next(stream)["by"] == "north"
    assert client.get(job).ok()["status"] == "running"


def test_the_engines_processes_end_with_the_server(serve, on_sqlite):
    server = serve(on_sqlite, command=WITH_ENGINE)
    RemoteClient(server).create(seats={"south": "bot:1"}).after_plies(1)

    def alive():
        listed = subprocess.check_output(["ps", "-A", "-o", "pgid=,stat="], text=True)
        return [
            line
            for line in map(str.split, listed.splitlines())
            if line[0] == str(server.process.pid) and "Z" not in line[1]
        ]

    assert len(alive()) == 5
    server.process.kill()
    eventually(lambda: not alive())
