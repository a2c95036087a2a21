import random
from dataclasses import replace

import pytest

from ringside.gyges import Game, IllegalActionError, NoRepeat, NotationError, Position, Side
from tests.support.boards import IDLE_MOVES, SETUPS, SHORTEST, START, played
from tests.support.vectors import each

SOUTH, NORTH = Side


def refusal(action, *arguments, **named):
    with pytest.raises(IllegalActionError) as caught:
        action(*arguments, **named)
    return caught.value.code


@each("games")
def test_whole_games(case):
    game = played(case["moves"], no_repeat=NoRepeat(case["no_repeat"]))
    assert str(game.position) == case["position"]
    if case["ending"] == "second_chance":
        assert game.status == "second_chance"
        assert str(game.time_out().result) == f"{case['winner']} goal"
    else:
        assert str(game.result) == f"{case['winner']} {case['ending']}"


def test_south_sets_up_then_north_then_south_moves():
    states = [played(SETUPS[:count]) for count in range(3)]
    assert [(game.status, game.to_move) for game in states] == [
        ("setup", SOUTH),
        ("setup", NORTH),
        ("playing", SOUTH),
    ]
    assert str(states[1].position) == "321123/000000/000000/000000/000000/000000 n"
    assert refusal(states[0].play, "321123", by=NORTH) == "not_your_turn"
    with pytest.raises(NotationError, match="two pieces of each size"):
        states[0].play("111222")


def test_the_players_own_route_is_kept():
    game = played(SETUPS)
    assert [str(square) for square in game.play("a1-b3", ["a1", "a2", "a3", "B3"]).last_route] == [
        "a1",
        "a2",
        "a3",
        "b3",
    ]


def test_a_take_back_withdraws_both_moves():
    game = played(SHORTEST).take_back(by=SOUTH)
    assert (game.status, game.to_move, game.moves) == ("playing", SOUTH, tuple(SHORTEST[:4]))
    assert game.position == played(SHORTEST[:4]).position


def test_only_the_loser_acts_in_a_second_chance():
    game = played(SHORTEST)
    assert refusal(game.take_back, by=NORTH) == "not_your_turn"
    assert refusal(game.resign, NORTH) == "not_your_turn"
    assert refusal(game.play, "a1-a4", by=SOUTH) == "not_your_turn"
    assert refusal(game.offer_draw, SOUTH) == "not_your_turn"
    assert str(game.resign(SOUTH).result) == "north goal"
    assert refusal(played(SETUPS).take_back) == "no_takeback"


def blunder(game):
    return game.play("f1-e4").play("b6-goal")


@pytest.mark.parametrize("chances", [0, 1, 3])
def test_chances_run_out_and_withdrawn_positions_are_no_repetition(chances):
    game = played(SHORTEST, second_chances=chances)
    for _ in range(chances):
        game = blunder(game.take_back())
    assert str(game.result) == "north goal"


def test_chances_start_afresh_at_the_next_ply():
    game = played(SHORTEST, second_chances=1).take_back()
    assert blunder(game).status == "finished"
    game = game.play("b1-c2").play("d6-d3")
    losing = next(move for move in game.position.legal_moves() if game.position.play(move).can_win())
    game = game.play(str(losing))
    winning = next(move for move in game.position.legal_moves() if move.is_win)
    assert game.play(str(winning)).status == "second_chance"


def test_a_loser_who_has_not_moved_gets_no_second_chance():
    position = str(played(SHORTEST[:5]).position)
    assert str(played(["b6-goal"], position).result) == "north goal"


def test_a_missed_win_counts_as_a_safe_alternative():
    position = str(played(SHORTEST[:5]).position)
    game = played([], position)
    losing = next(m for m in game.position.legal_moves() if not m.is_win and game.position.play(m).can_win())
    game = game.play(str(losing))
    winning = next(move for move in game.position.legal_moves() if move.is_win)
    assert game.play(str(winning)).status == "second_chance"


def test_no_clock_runs_until_both_sides_have_moved():
    clocks = [played(SHORTEST[:count], seconds_per_move=30).seconds_to_act for count in (0, 1, 2, 5, 6)]
    assert clocks == [None, None, 30, 30, 60]
    clocks = [played(IDLE_MOVES[:count], START, seconds_per_move=30).seconds_to_act for count in range(3)]
    assert clocks == [None, None, 30]


def test_a_take_back_gives_a_fresh_clock_even_at_the_first_move():
    game = blunder(played([], str(played(SHORTEST[:4]).position), seconds_per_move=30)).take_back()
    assert (game.moves, game.seconds_to_act) == ((), 30)


def test_resignation_and_the_clock_end_the_game():
    game = played(SETUPS)
    assert str(game.resign(NORTH).result) == "south resigned"
    assert str(game.time_out().result) == "north timeout"
    assert game.time_out().to_move is None
    assert refusal(game.time_out().play, "d1-e3") == "game_over"


def test_an_offer_stands_until_the_other_side_moves():
    game = played(SETUPS).offer_draw(SOUTH).play("d1-e3")
    assert refusal(game.accept_draw, SOUTH) == "no_draw_offer"
    assert str(game.accept_draw(NORTH).result) == "draw agreed"
    assert str(game.offer_draw(NORTH).result) == "draw agreed"
    assert refusal(game.play("e6xc6=c4").accept_draw, NORTH) == "no_draw_offer"


def test_an_offer_lapses_in_a_second_chance():
    assert played(SHORTEST[:5]).offer_draw(NORTH).play("b6-goal").draw_offer is None


def test_the_third_repetition_is_a_draw():
    assert played([*IDLE_MOVES, IDLE_MOVES[0]], START).result is None
    assert str(played(IDLE_MOVES * 2, START).result) == "draw repetition"


def test_the_thousandth_ply_is_a_draw_unless_it_reaches_the_goal():
    game, rng = played(SETUPS), random.Random(1)
    while game.result is None:
        game = game.play(str(rng.choice([move for move in game.position.legal_moves() if not move.is_win])))
    assert (len(game.moves), str(game.result)) == (1000, "draw move_limit")
    almost = played(SHORTEST[:5])
    almost = replace(almost, moves=("",) * 994 + almost.moves)
    assert almost.play("b6-goal").status == "second_chance"


def test_a_side_with_no_move_draws():
    # A 1 always has a move, so no twelve pieces get here: the board is crowded by hand.
    game = replace(Game.start(position=START), position=Position((3,) * 36))
    assert str(game._judge_draws().result) == "draw no_moves"
