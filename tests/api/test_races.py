import pytest

from tests.support.client import AINO, STRANGER

CLASSIC = "N 61° 28.828 E 024° 00.824"


def test_the_classic_race_runs_to_its_coordinates(api):
    table = api.create(kind="race")
    assert (table.created["visibility"], table.created["squares"]["x4"]) == ("public", 0)
    game = table.post("moves", {"version": 1, "turns": 20}).ok(201)
    assert (game["turn"], game["values"], game["squares"]) == (20, {"x1": 15}, {"x2": 25, "x3": 35, "x4": 15})
    assert table.get("coordinates").refusal == (409, "not_finished")
    end = table.post("moves", {"version": 21, "turns": 1000}).ok(201)
    assert (end["turn"], end["version"], end["result"]) == (55, 57, {"winner": "x4", "reason": "last_piece"})
    solved = api.post("race/solve", {}).ok()
    assert (end["values"], end["captures"]) == (solved["values"], solved["captures"])
    assert table.get("coordinates").ok()["dm"] == CLASSIC
    assert api.get(f"{table.path}?version=21", AINO).ok() == game
    assert table.post("moves", {"version": 57}).refusal == (409, "game_over")
    turn = table.events()[20]
    assert [turn[name] for name in ("turn", "by", "from", "to", "captured")] == [20, "x4", 4, 15, ["x1"]]


def test_turns_are_played_once_and_only_by_the_creator(api):
    table = api.create(kind="race")
    ten = {"version": 1, "turns": 10}
    assert table.post("moves", ten, STRANGER).refusal == (403, "forbidden")
    assert [table.post("moves", ten).status for _ in range(2)] == [201, 200]
    assert table.post("moves", {"version": 1, "turns": 5}).refusal == (409, "stale_version")
    assert table.post("moves", {"version": 2, "turns": 10}).refusal == (409, "stale_version")
    assert table.now()["turn"] == 10


def test_a_race_that_never_ends_is_finished_when_no_capture_can_follow(api):
    never = {"winner": None, "reason": "never_ends"}
    table = api.create(kind="race", race={"size": 10, "steps": [2, 4], "starts": [0, 1]})
    assert (table.created["result"], table.created["version"]) == (never, 2)
    assert table.get("coordinates").refusal == (409, "no_formula")
    table = api.create(
        kind="race", race={"size": 18, "steps": [13, 25, 14, 3, 19], "starts": [6, 5, 1, 17, 3]}
    )
    game = table.post("moves", {"version": 1, "turns": 99}).ok(201)
    assert (game["result"], game["turn"], game["values"]) == (never, 8, {"x3": 1, "x4": 5})


def test_a_long_race_is_sent_to_the_solver(api):
    reply = api.post(
        "games", {"kind": "race", "race": {"size": 10**9, "steps": [1, 2], "starts": [10**6, 0]}}
    )
    assert reply.refusal == (422, "too_large")
    assert "/race/solve" in reply.body["detail"]


def test_a_race_with_a_formula_is_unlisted_and_the_formula_must_be_readable(api):
    assert api.create(kind="race", formula="N 50° x1.000 E 8° x2.000").created["visibility"] == "unlisted"
    for formula, code in (("N 50° x1.000", "syntax"), ("N 50° x1.000 E 8° x5.000", "unknown_variable")):
        assert api.post("games", {"kind": "race", "formula": formula}).refusal == (422, code)


@pytest.mark.parametrize(
    ("part", "body"),
    [
        ("takeback", {"version": 1}),
        ("resign", {}),
        ("draw", {"action": "offer"}),
        ("join", {"invite": "x"}),
        ("rematch", {}),
    ],
)
def test_a_route_of_the_other_kind_is_refused(api, part, body):
    assert api.create(kind="race").post(part, body).refusal == (409, "wrong_kind")


def test_the_other_kinds_reads_and_fields_are_refused(api):
    race, gyges = api.create(kind="race"), api.create()
    for reply in (race.get("legal-moves"), race.get("export?format=text"), gyges.get("coordinates")):
        assert reply.refusal == (409, "wrong_kind")
    for reply, field in (
        (race.post("moves", {"version": 1, "move": "a1-a2"}), "move"),
        (gyges.post("moves", {"version": 1, "turns": 1}), "turns"),
        (gyges.post("moves", {"version": 1}), "move"),
        (api.post("games", {"kind": "race", "options": {}}), "options"),
        (api.post("games", {"kind": "gyges", "race": {}}), "race"),
    ):
        assert (reply.refusal, list(reply.body["errors"])) == ((422, "invalid"), [field])
