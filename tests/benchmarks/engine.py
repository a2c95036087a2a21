"""The engine against baseline.c, on one core each: `make bench`. Times are CPU seconds."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from time import process_time

from ringside.engine import is_compiled
from ringside.engine.core.prover import Prover
from ringside.engine.planes import to_planes, uses_edges
from ringside.engine.proofs import shortest_win
from ringside.gyges import parse_position
from tests.support.vectors import load

CHECKS = 20_000


def check_wins(prover, planes):
    return prover.count_wins(*planes, CHECKS) // CHECKS


def prove(prover, planes):
    win = shortest_win(prover, planes, 3)
    return win.moves if win else 0


def count_moves(prover, planes):
    return prover.count_sequences(*planes, 3)


WORK = [
    ("win check", "forced-wins", ["reach", str(CHECKS)], check_wins, 15),
    ("proofs to depth 3", "forced-wins", ["prove", "3"], prove, 20),
    ("move counts to depth 3", "moves", ["perft", "3"], count_moves, 3),
]


def race(baseline, arguments, ours, cases):
    """Both sides' times. They take turns, position by position, so that a busy machine slows both alike."""
    their_seconds = our_seconds = 0
    for case in cases:
        line = f"{case['no_repeat']} {case['position']}"
        output = subprocess.check_output([baseline, *arguments], input=line, text=True).split()
        their_seconds += float(output[0])
        position = parse_position(case["position"], case["no_repeat"])
        prover, planes = Prover(uses_edges(position)), to_planes(position)
        began = process_time()
        answer = ours(prover, planes)
        our_seconds += process_time() - began
        if answer != int(output[1]):
            sys.exit(f"The baseline says {output[1]} and the engine {answer} for {line}.")
    return their_seconds, our_seconds


def main():
    if not is_compiled():
        sys.exit("The engine is not compiled. Install a C compiler, and remove .venv/.compiled.")
    with tempfile.TemporaryDirectory() as directory:
        baseline, source = Path(directory, "baseline"), Path(__file__).with_name("baseline.c")
        subprocess.run([os.environ.get("CC", "cc"), "-O2", "-o", baseline, source], check=True)
        print(f"{'work':24}{'baseline':>10}{'engine':>10}{'ratio':>8}{'target':>8}")
        for name, vectors, arguments, ours, target in WORK:
            theirs, mine = race(baseline, arguments, ours, load(vectors))
            print(f"{name:24}{theirs:9.3f}s{mine:9.3f}s{theirs / mine:7.1f}×{target:7}×", flush=True)


if __name__ == "__main__":
    main()
