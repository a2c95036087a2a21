"""Two real server processes on one database."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from threading import Barrier

from ringside.usecases.queueing import CLIENTS_SHARE
from tests.support.boards import SETUPS, START
from tests.support.client import AINO, RemoteClient
from tests.support.processes import free_port


def at_once(clients, path, requests):
    """Send each (body, token) at the same moment, to the servers in turn."""
    barrier = Barrier(len(requests))

    def send(client, request):
        barrier.wait()
        return client.post(path, *request)

    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(send, cycle(clients), requests))


def statuses(replies):
    return Counter(reply.status for reply in replies)


def test_of_fifty_different_moves_for_one_turn_exactly_one_is_played(clients):
    table = clients[0].create()
    table.play(*SETUPS)
    for version in (3, 4, 5):
        moves = [
            legal["move"] for legal in table.get("legal-moves").ok()["moves"] if "goal" not in legal["move"]
        ][:50]
        replies = at_once(
            clients, f"{table.path}/moves", [({"version": version, "move": move}, AINO) for move in moves]
        )
        assert statuses(replies) == {201: 1, 409: 49}
        (winner,) = [move for move, reply in zip(moves, replies, strict=True) if reply.status == 201]
        assert [event["move"] for event in table.events()[version:]] == [winner]


def test_the_same_request_sent_many_times_is_done_once(clients):
    table = clients[0].create()
    for part, body in (("moves", {"version": 1, "move": "321123"}), ("resign", {}), ("rematch", {})):
        assert statuses(at_once(clients, f"{table.path}/{part}", [(body, AINO)] * 10)) == {201: 1, 200: 9}
    assert [event["type"] for event in table.events()] == ["created", "move", "finished"]
    assert len(clients[1].get("games").ok()["items"]) == 2


def test_people_taking_one_invitation_get_one_seat(clients):
    table = clients[0].create(seats={"north": "invite"})
    guests = [({"invite": table.created["invite"], "name": f"Guest {n}"}, f"{n:032}") for n in range(10)]
    replies = at_once(clients, f"{table.path}/join", guests)
    assert statuses(replies) == {200: 1, 409: 9}
    seated = [body["name"] for body, token in guests if table.now(token)["my_sides"]]
    assert seated == [table.now()["seats"]["north"]["name"]]


def test_the_checkers_limit_holds_for_tries_sent_at_once(clients):
    replies = at_once(clients, "caches/classic/check", [({"answer": "1.5, 2.5"}, None)] * 30)
    assert statuses(replies) == {200: 10, 429: 20}


def test_the_checkers_limit_needs_no_redis_and_believes_no_forged_address(serve, on_postgres):
    without_redis = on_postgres | {"RINGSIDE_REDIS_URL": f"redis://127.0.0.1:{free_port()}"}
    clients = [RemoteClient(serve(without_redis)) for _ in range(2)]

    def guess(number):
        forged = {"X-Forwarded-For": f"192.0.2.{number}"}
        return clients[number % 2].post("caches/classic/check", {"answer": "1.5, 2.5"}, headers=forged)

    with ThreadPoolExecutor(30) as pool:
        assert statuses(pool.map(guess, range(30))) == {200: 10, 429: 20}


def test_other_requests_are_answered_while_a_million_candidates_are_tried(serve, on_sqlite):
    client = RemoteClient(serve(on_sqlite))
    unknowns = {name: {"from": 0, "to": 9} for name in "ABCDEF"}
    with ThreadPoolExecutor() as pool:
        search = pool.submit(
            client.post, "coordinates/candidates", {"formula": "N 50.ABCDEF E 8.FEDCBA", "unknowns": unknowns}
        )
        answered = 0
        while not search.done():
            client.get("games").ok()
            answered += 1
    assert search.result().ok()["total"] > 900_000
    assert answered > 10


def test_a_clients_share_of_the_queue_holds_for_jobs_sent_at_once(clients):
    requests = [({"position": START}, None)] * (CLIENTS_SHARE + 20)
    assert statuses(at_once(clients, "gyges/analysis", requests)) == {202: CLIENTS_SHARE, 429: 20}
