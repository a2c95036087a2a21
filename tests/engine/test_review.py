import pytest

from ringside.engine import Stop, Stopped, analyse, review
from ringside.gyges import NoRepeat, parse_position
from tests.support.boards import SETUPS, SHORTEST, played
from tests.support.vectors import each, load


@pytest.mark.slow
@each("games")
def test_reviews_come_out_as_listed(case):
    game = played(case["moves"], no_repeat=NoRepeat(case["no_repeat"]))
    reviewed = review(game)
    assert case["review"] == [
        {
            "move": str(m.move),
            "win_in": m.win_in,
            "allows_win_in": m.allows_win_in,
            "blunder": m.verdict == "blunder",
        }
        for m in reviewed
    ]
    for entry in reviewed:
        assert game.moves[entry.ply] == str(entry.move)
        assert (entry.better is None) == (entry.verdict == "good")
        if entry.allows_win_in:
            before = parse_position(game.earlier[entry.ply], case["no_repeat"])
            assert (entry.score, len(entry.line)) == (-1, 2 * entry.allows_win_in - 1)
            instead = (
                None if entry.better.is_win else analyse(before.play(entry.better), Stop(), nodes=1).win_in
            )
            assert instead is None if entry.verdict == "blunder" else instead >= entry.allows_win_in


def test_a_win_that_is_let_go_is_marked_with_its_line():
    case = next(case for case in load("forced-wins") if case["win_in"] == 2)
    position = parse_position(case["position"], case["no_repeat"])
    games = (played([str(m)], case["position"], no_repeat=position.no_repeat) for m in position.legal_moves())
    missed = next(entry for game in games for entry in review(game) if entry.verdict == "missed_win")
    assert (missed.ply, missed.win_in, missed.allows_win_in) == (0, 2, None)
    assert str(missed.better) in case["moves"]
    assert (missed.line[0], len(missed.line)) == (missed.better, 3)


@pytest.mark.slow
def test_a_sharp_fall_with_no_proof_is_a_mistake():
    games = (played(case["moves"], no_repeat=NoRepeat(case["no_repeat"])) for case in load("games"))
    mistake = next(entry for game in games for entry in review(game) if entry.verdict == "mistake")
    assert (mistake.allows_win_in, mistake.line) == (None, ())
    assert mistake.better not in (None, mistake.move)


def test_progress_rises_to_one():
    progress = []
    review(played(SHORTEST), on_progress=progress.append)
    assert progress == [0.25, 0.5, 0.75, 1]


def test_set_ups_are_not_reviewed():
    assert review(played(SETUPS[:1])) == review(played(SETUPS)) == []


def test_a_stopped_review_raises():
    stop = Stop()
    with pytest.raises(Stopped):
        review(played(SHORTEST), stop, lambda _: stop.set())
