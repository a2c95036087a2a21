"""Slow work is done in child processes, which one client can't fill, and which leave nothing behind."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from ringside.usecases.sharing import child
from tests.faults.greed import DESIGN, GREEDY, LARGE_SEARCH, TINY_SEARCH
from tests.support.boards import SHORTEST, START
from tests.support.client import RemoteClient
from tests.support.processes import eventually


@pytest.fixture
def server(serve, on_sqlite):
    return serve(on_sqlite | {"RINGSIDE_TRUSTED_PROXIES": "1"}, "--workers", "1")


def children_of(pid):
    return list(map(int, subprocess.run(["pgrep", "-P", str(pid)], capture_output=True).stdout.split()))


def children(server):
    return [pid for web in children_of(server.process.pid) for pid in children_of(web)]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def frozen_long_work(server):
    """Stop the process that does designs, so that what it is given next lasts as long as the test likes."""
    assert children(server) == []
    RemoteClient(server).post("coordinates/candidates", LARGE_SEARCH, headers=GREEDY).ok()
    (process,) = children(server)
    assert os.sched_getscheduler(process) == os.SCHED_IDLE
    os.kill(process, signal.SIGSTOP)
    return process


def test_one_clients_long_work_holds_up_nobody_and_outlives_its_process(server):
    client, process = RemoteClient(server), frozen_long_work(server)
    with ThreadPoolExecutor(12) as pool:
        work = [("caches/design", DESIGN), ("coordinates/candidates", LARGE_SEARCH)] * 6
        waiting = [pool.submit(client.post, path, body, headers=GREEDY) for path, body in work]
        try:
            assert client.create().play(*SHORTEST)["status"] == "second_chance"
            for headers in ({}, GREEDY):
                assert client.post("gyges/moves", {"position": START}, headers=headers).ok()["moves"]
                assert client.post("coordinates/candidates", TINY_SEARCH, headers=headers).ok()["total"] == 10
            assert client.import_(" ".join(SHORTEST)).ok(201)["moves"] == SHORTEST
            assert not any(each.done() for each in waiting)
        finally:
            os.kill(process, signal.SIGKILL)
        assert [each.result().status for each in waiting] == [200] * 12
    assert process not in children(server)


def test_a_refusal_comes_back_from_a_child_with_its_facts(server):
    client = RemoteClient(server)
    refused = client.import_("321123 213312 a1-goal").body
    assert (refused["code"], refused["rule"], refused["ply"]) == ("illegal_move", "unreachable", 3)
    refused = client.post("coordinates", {"formula": "N 50° 12.A00 E 008° 34.500"}).body
    assert (refused["code"], refused["names"], refused["start"]) == ("unknown_variable", ["A"], 9)


def test_children_end_with_a_web_process_that_is_killed(server):
    RemoteClient(server).post("gyges/moves", {"position": START}).ok()
    (process,), (web,) = children(server), children_of(server.process.pid)
    os.kill(web, signal.SIGKILL)
    eventually(lambda: not is_running(process), 10)
    eventually(server.is_ready)


def started(idle_seconds):
    program = f"from {child.__name__} import serve; serve(False, {idle_seconds})"
    return subprocess.Popen([sys.executable, "-c", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def test_a_child_ends_when_it_is_idle():
    with started(idle_seconds=0.5) as process:
        child.send(process.stdin, child.pack(os.getpid))
        assert child.outcome(child.receive(process.stdout)) == process.pid
        assert process.wait(30) == 0


def test_a_child_ends_in_the_middle_of_its_work_when_its_parent_is_gone():
    with started(idle_seconds=1000) as process:
        child.send(process.stdin, child.pack(signal.pause))
        process.stdin.close()
        assert process.wait(30) == 0
