"""The same source runs interpreted where there is no C compiler, and must give the same answers."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import ringside
from ringside.engine import is_compiled

ROOT = Path(__file__).parents[2]
QUESTIONS = """
from ringside.engine import *
from ringside.engine.core.network import active_inputs
from ringside.engine.planes import to_planes
from ringside.engine.deepening import new_search, think, vary
from ringside.gyges import NoRepeat, Side, parse_position
from tests.engine.agreement import check_many, random_positions
from tests.support.boards import SHORTEST, played
from tests.support.vectors import load

print(is_compiled())
for option in NoRepeat:
    check_many(40, option)
    for position in random_positions(12, option):
        search = new_search(option is NoRepeat.EDGES, 1500)
        vary(search, -5, 50)
        print(think(search, to_planes(position), 1500), search.nodes, active_inputs(*to_planes(position)))
for case in [case for case in load("forced-wins") if case["win_in"] in (1, 2)][::6]:
    print(analyse(parse_position(case["position"], case["no_repeat"]), Stop()))
print(analyse(played(SHORTEST[:4]).position, Stop(), depth=2, lines=3, settle=2))
for plies in range(5):
    print([choose_move(played(SHORTEST[:plies]), level, 7) for level in (1, 2)])
print(choose_move(played(SHORTEST[:5]), 5, 7), accepts_draw(played(SHORTEST[:5]), Side.SOUTH, 7))
game = played(SHORTEST[-1:], str(played(SHORTEST[:-1]).position))
print(review(game))
"""


def answers(package_parent):
    environment = os.environ | {"PYTHONPATH": str(package_parent)}
    return subprocess.check_output([sys.executable, "-c", QUESTIONS], cwd=ROOT, env=environment, text=True)


def test_the_tests_run_against_the_compiled_engine():
    assert is_compiled()


@pytest.mark.slow
def test_interpreted_answers_are_the_compiled_ones(tmp_path):
    package = Path(ringside.__file__).parent
    shutil.copytree(package, tmp_path / "ringside", ignore=shutil.ignore_patterns("*.so"))
    interpreted, compiled = answers(tmp_path).splitlines(), answers(package.parent).splitlines()
    assert (interpreted[0], compiled[0]) == ("False", "True")
    assert interpreted[1:] == compiled[1:]
