import pytest

RIGHT, WRONG = "N 61° 28.828 E 024° 00.824", "N 61° 28.829 E 024° 00.824"


def check(api, answer, **more):
    return api.post("caches/classic/check", {"answer": answer}, **more)


def use_up_tries(api, **more):
    assert [check(api, WRONG, **more).ok() for _ in range(10)] == [{"correct": False}] * 10


def test_the_puzzle_holds_no_answer(api):
    reply = api.get("caches/classic")
    assert reply.ok()["race"] == {"size": 40, "steps": [3, 5, 7, 11], "starts": [0, 0, 0, 0]}
    assert b"828" not in reply.content
    assert "message" not in reply.body
    assert api.get("caches/other").refusal == (404, "not_found")


def test_the_answer_is_right_in_every_form(api):
    point = check(api, "n61 28.828 e24 0.824").ok()["point"]
    assert point["dm"] == RIGHT
    for form in ("dms", "utm", "tm35fin", "plus_code", "geo_uri"):
        assert check(api, point[form]).ok()["correct"], form


def test_ten_wrong_tries_in_ten_minutes(api, clock):
    assert {check(api, "N 61").refusal for _ in range(11)} == {(422, "syntax")}
    use_up_tries(api)
    clock.advance(100)
    refused = check(api, RIGHT, headers={"X-Forwarded-For": "203.0.113.9"})
    assert (refused.refusal, refused.headers["Retry-After"]) == ((429, "too_many_tries"), "500")
    clock.advance(500)
    assert check(api, RIGHT).ok()["correct"]


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        ("192.0.2.1", "192.0.2.2", 200),
        ("192.0.2.1", "::ffff:192.0.2.1", 429),
        ("2001:db8::1", "2001:db8::ffff:2", 429),
        ("2001:db8::1", "2001:db8:0:1::1", 200),
    ],
)
def test_a_client_is_an_address_or_an_ipv6_network(api, first, second, status):
    api.address = first
    use_up_tries(api)
    api.address = second
    assert check(api, WRONG).status == status
    with api.app.extensions["services"].database.reading() as connection:
        assert first[:8] not in str(connection.exec_driver_sql("SELECT client FROM tries").all())


def test_behind_a_proxy_only_the_trusted_hop_counts(local, on_sqlite):
    api = local(on_sqlite | {"RINGSIDE_TRUSTED_PROXIES": "1"})
    use_up_tries(api, headers={"X-Forwarded-For": "192.0.2.1"})
    assert check(api, WRONG, headers={"X-Forwarded-For": "192.0.2.77, 192.0.2.1"}).status == 429
    assert check(api, WRONG, headers={"X-Forwarded-For": "192.0.2.2"}).status == 200
