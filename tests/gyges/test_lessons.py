"""The lessons' positions, held to the rules."""

from dataclasses import replace

import pytest

from ringside.gyges import Square, parse_move, parse_position
from tests.support.lessons import LESSONS


def threats(position):
    """The winning moves of the side that is not to move."""
    turned = replace(position, to_move=position.to_move.opponent)
    return [move for move in turned.legal_moves() if move.is_win]


def bounces(position, move):
    return [str(square) for square in position.legal_moves()[move][1:-1] if position.rings[square]]


TASKS = {
    "aim": lambda _, move: move.is_win,
    "row": lambda *_: True,
    "steps": lambda _, move: move.end is Square.D2,
    "bounce": lambda _, move: move.end is Square.D4,
    "chain": lambda _, move: move.is_win,
    "replace": lambda _, move: (move.end, move.drop) == (Square.C3, Square.E2),
    "threat": lambda position, move: not position.play(move).can_win(),
    "double": lambda position, move: not position.play(move).has_safe_move(),
}
POSITIONS = {lesson["name"]: parse_position(lesson["position"], "squares") for lesson in LESSONS}
ANSWERS = {lesson["name"]: [parse_move(move) for move in lesson["answers"]] for lesson in LESSONS}


@pytest.mark.parametrize("name", POSITIONS)
def test_a_lesson_accepts_exactly_the_moves_that_do_its_task(name):
    position = POSITIONS[name]
    assert set(ANSWERS[name]) == {move for move in position.legal_moves() if TASKS[name](position, move)}
    assert position.can_win() == (name in ("aim", "chain"))
    assert len(threats(position)) == (name == "threat")


def test_the_lessons_show_what_their_texts_say():
    assert POSITIONS["row"].movable() == [Square.C2]
    assert [bounces(POSITIONS[name], *ANSWERS[name]) for name in ("aim", "steps", "bounce", "chain")] == [
        [],
        [],
        ["b3"],
        ["b3", "d4", "d5", "c6"],
    ]
    doubled = POSITIONS["double"].play(*ANSWERS["double"])
    assert [str(move) for move in threats(doubled)] == ["b1-goal", "d1-goal"]
