"""Long wins: the prover against that of version 0.1.0, and reviews against `turning-points.json`.

Times are CPU seconds. The released prover also confirms what the reviews claim.
"""

import subprocess
import sys
from contextlib import contextmanager
from time import process_time

from ringside.engine import review, turning_point
from ringside.gyges import NoRepeat, parse_position
from tests.benchmarks.released import released_environment
from tests.support.boards import played
from tests.support.vectors import load

# Both versions run this.
PROVING = """
import sys
from time import process_time
from ringside.engine.core.prover import Prover
from ringside.engine.planes import to_planes, uses_edges
from ringside.engine.proofs import shortest_win
from ringside.gyges import parse_position

for line in sys.stdin:
    within, rule, text = line.split(maxsplit=2)
    position = parse_position(text, rule)
    prover = Prover(uses_edges(position), None, 18)
    began = process_time()
    win = shortest_win(prover, to_planes(position), int(within))
    print(win.moves if win else 0, process_time() - began, flush=True)
"""


@contextmanager
def prover(environment):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-P", "-c", PROVING], env=environment, **pipes) as process:

        def prove(within, rule, position):
            print(within, rule, position, file=process.stdin, flush=True)
            moves, seconds = process.stdout.readline().split()
            return int(moves), float(seconds)

        yield prove


def compare_provers(released, current, cases):
    """They take turns, so that a busy machine slows both alike."""
    seconds = {released: [], current: []}
    for case in cases:
        for prove, times in seconds.items():
            moves, took = prove(5, case["no_repeat"], case["position"])
            if moves != case["win_in"]:
                sys.exit(f"{case['position']} is a win in {case['win_in']}, not {moves}.")
            times.append(took)
    then, now = (sum(times) for times in seconds.values())
    print(f"shortest wins up to 5, of {len(cases)} positions: 0.1.0 {then:.1f} s, now {now:.2f} s", end=", ")
    print(f"{then / now:.1f}× (target 3×); the slowest now {max(seconds[current]):.2f} s", flush=True)


def review_all(released, cases):
    found, claims, seconds = 0, 0, []
    for case in cases:
        game = played(case["moves"], no_repeat=NoRepeat(case["no_repeat"]))
        began = process_time()
        reviewed = review(game)
        seconds.append(process_time() - began)
        point = turning_point(game, reviewed)
        found += bool(point and point.ply + 1 <= case["turning_ply"] and point.reasons)
        for entry in reviewed:
            if 0 < (entry.allows_win_within or 0) <= 4:
                after = parse_position(game.earlier[entry.ply], case["no_repeat"]).play(entry.move)
                moves, _ = released(entry.allows_win_within, case["no_repeat"], after)
                if not moves or entry.allows_win_in not in (None, moves):
                    sys.exit(f"The review's claim about {after} is false.")
                claims += 1
    print(f"turning points found in time, with a reason: {found} of {len(cases)} (target 90%)")
    print(
        f"a review: {sum(seconds) / len(cases):.1f} s on average, {max(seconds):.1f} s at most (target 10 s)"
    )
    print(f"claims of wins up to 4 that the prover of 0.1.0 confirms: all {claims}")


def main():
    cases = load("turning-points")
    with prover(released_environment()[1]) as released, prover(None) as current:
        compare_provers(released, current, [case for case in cases if (case["win_in"] or 6) <= 5])
        review_all(released, cases)


if __name__ == "__main__":
    main()
