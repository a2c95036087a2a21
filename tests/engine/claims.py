"""Holding what a review says to the readable rules, and to a prover that starts with an empty table."""

from dataclasses import replace
from itertools import accumulate

from ringside.engine.core.prover import Prover
from ringside.engine.planes import to_planes, uses_edges
from ringside.engine.proofs import longest_defence, shortest_win
from ringside.gyges import Move, Position, Square, check_move, parse_position

CHECKED = 4
"""Longer wins would take the prover seconds each."""


def exact(prove, position, within=CHECKED):
    proof = prove(Prover(uses_edges(position)), to_planes(position), within)
    return proof and proof.moves


def check_length(prove, position, shortest, within):
    """Short wins are never overlooked, and a length is never less than the truth."""
    truth = exact(prove, position, min(within or 3, CHECKED))
    assert shortest in (None, within)
    if truth:
        assert within >= truth
        assert shortest == truth or (shortest is None and truth > 3)
    else:
        assert within is None or within > CHECKED


def stages(position, line):
    """The position before each move of a line, every one of which is legal."""
    found = list(accumulate(line[:-1], Position.play, initial=position))
    for stage, move in zip(found, line, strict=True):
        check_move(stage, move)
    return found


def turned(position):
    return replace(position, to_move=position.to_move.opponent)


def check_reason(before, move, line, reason):
    stage, route = stages(before.play(move), line)[reason.ply], reason.route
    win = Move(route[0], Square.GOAL)
    check_move(turned(stage) if reason.ply % 2 else stage, win, route)
    assert reason.ply == len(line) - 1 - (reason.code == "double_threat") or reason.code.endswith("_route")
    match reason.code:
        case "ignored_threat":
            check_move(turned(before), win, route)
        case "built_route":
            assert set(reason.squares) <= {move.end, move.drop} & set(route[1:-1])
            assert all(stage.rings[at] == before.play(move).rings[at] > 0 for at in reason.squares)
        case "cleared_route":
            assert (reason.squares, stage.rings[move.start]) == ((move.start,), 0)
            assert move.start in route[1:]
        case "freed_piece":
            assert route[0] in (move.end, move.drop) or route[0] not in turned(before).movable()
        case "double_threat":
            assert not stage.has_safe_move()
        case code:
            cornered = stages(before.play(move), line)[-2]
            assert (code, cornered.has_safe_move(), turned(cornered).can_win()) == (
                "no_safe_move",
                False,
                False,
            )


def check_review(game, reviewed):
    for entry in reviewed:
        before = parse_position(game.earlier[entry.ply], game.options.no_repeat)
        assert game.moves[entry.ply] == str(entry.move)
        assert (entry.better is None) == (entry.verdict == "good")
        assert (entry.verdict in ("blunder", "lost")) == bool(entry.allows_win_within) == bool(entry.reasons)
        assert (entry.verdict == "lost") == bool(entry.loss_within)
        check_length(shortest_win, before, entry.win_in, entry.win_within)
        if not entry.win_within:
            check_length(longest_defence, before, entry.loss_in, entry.loss_within)
        if entry.better:
            assert entry.better_line[0] == entry.better
            stages(before, entry.better_line)
        if not entry.move.is_win:
            check_length(shortest_win, before.play(entry.move), entry.allows_win_in, entry.allows_win_within)
        if entry.allows_win_within:
            _check_loss(before, entry)


def _check_loss(before, entry):
    assert (entry.score, entry.line[-1].is_win, len(entry.line) % 2) == (-1, True, 1)
    assert len(entry.line) <= 2 * entry.allows_win_within - 1
    assert entry.allows_win_in in (None, (len(entry.line) + 1) // 2)
    for reason in entry.reasons:
        check_reason(before, entry.move, entry.line, reason)
    instead = None if entry.better.is_win else exact(shortest_win, before.play(entry.better), 3)
    if entry.verdict == "blunder":
        assert instead is None
        assert entry.better.is_win or before.play(entry.better) != before.play(entry.move)
    elif entry.loss_in:
        assert instead == (entry.loss_in if entry.loss_in <= 3 else None)
