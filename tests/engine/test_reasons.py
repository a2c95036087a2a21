from collections import Counter
from random import Random

from ringside.engine.reasons import reasons_for
from ringside.gyges import parse_position
from tests.engine.claims import check_reason
from tests.support.vectors import load


def test_every_move_that_loses_at_once_has_a_reason_that_the_rules_confirm():
    chance, seen = Random(1), Counter()
    for case in chance.sample(load("forced-wins"), 40):
        before = parse_position(case["position"], case["no_repeat"])
        moves = [move for move in before.legal_moves() if not move.is_win]
        for move in chance.sample(moves, min(len(moves), 12)):
            after = before.play(move)
            for win in [reply for reply in after.legal_moves() if reply.is_win] if after.can_win() else ():
                reasons = reasons_for(before, move, [win])
                assert reasons, (before, move, win)
                for reason in reasons:
                    check_reason(before, move, [win], reason)
                    seen[reason.code] += 1
    assert seen.keys() == {"ignored_threat", "built_route", "cleared_route", "freed_piece"}
