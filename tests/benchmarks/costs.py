"""What the engine's work costs in CPU time and memory: `python -m tests.benchmarks.costs`."""

import resource
import sys
from time import process_time

from ringside.engine import LEVELS, Stop, analyse, choose_move
from ringside.gyges import NoRepeat, parse_position
from tests.support.boards import START, played
from tests.support.vectors import load


def timed(work, *arguments, **options):
    began = process_time()
    return work(*arguments, **options), process_time() - began


def main():
    cases = load("games")
    openings = [played(case["moves"][:4], no_repeat=NoRepeat(case["no_repeat"])) for case in cases]
    for level in LEVELS:
        slowest = max(timed(choose_move, game, level, 1)[1] for game in openings)
        print(f"level {level}, slowest of {len(openings)} moves: {slowest:.3f} s")

    for depth in (3, 5, 7):
        found, seconds = timed(analyse, parse_position(START, NoRepeat.EDGES), Stop(), depth=depth)
        print(f"{depth} plies from the start: {found.nodes} nodes, {seconds:.3f} s")

    # An analysis with no node limit has the largest tables. macOS counts in bytes, and Linux in kilobytes.
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> (20 if sys.platform == "darwin" else 10)
    print(f"peak memory: {peak} MB")


if __name__ == "__main__":
    main()
