"""Iterative deepening over the core's search."""

from collections.abc import Iterator
from math import tanh

from .core.bits import NO_MOVE, mix
from .core.network import Network, shipped_network
from .core.prover import DEEPEST
from .core.reach import winning_route
from .core.search import Search
from .core.shape import DECIDED, UNIT, WIN
from .core.tree import UNLIMITED, Stop, is_compiled
from .planes import Planes

CONTEMPT = 128
"""Idle moves are often legal, and players who minded a draw less would repeat them from the start."""
SLIGHT_NOISE = 6
"""Enough to choose differently among moves that are about as good."""
_MOST_INTERPRETED_NODES = 5_000
"""About two seconds' worth."""
_LARGEST_TABLE_BITS = 20
"""16 MB."""


def affordable(nodes: int) -> int:
    return nodes if is_compiled() else min(nodes, _MOST_INTERPRETED_NODES)


def new_search(edges: bool, nodes: int, stop: Stop | None = None, network: Network | None = None) -> Search:
    # Only about one node in a hundred has moves of its own searched, and so needs an entry.
    table_bits = min((nodes // 16).bit_length(), _LARGEST_TABLE_BITS)
    return Search(edges, network or shipped_network(), stop, max(table_bits, 10))


def vary(search: Search, seed: int, noise: int = SLIGHT_NOISE) -> None:
    """Let a seed move each evaluation by up to `noise`, always alike for one position."""
    search.seed, search.noise = mix(seed, 0), noise


def deepen(search: Search, planes: Planes, nodes: int, deepest: int = DEEPEST) -> Iterator[int]:
    """Yield each depth as it is finished. The first is finished whatever the budget, unless stopped.

    `search.best` is legal throughout, and safe if any move is.
    """
    limit = search.nodes + nodes
    if winning_route(*planes, search.edges):
        search.best, search.score = search.winning_moves(*planes)[0], WIN
        return
    search.best, search.score = search.safe_move(*planes), search.evaluate(*planes)
    if search.best == NO_MOVE:
        moves = search.legal_moves(*planes)
        search.best, search.score = (moves[0], 1 - WIN) if moves else (NO_MOVE, 0)
        return
    for depth in range(1, min(deepest, DEEPEST) + 1):
        search.node_limit = UNLIMITED if depth == 1 else limit
        earlier_score = search.score
        if not search.run(*planes, depth):
            if search.score < -DECIDED:
                # Only the moves so far are known to lose.
                search.best, search.score = search.unfinished, min(earlier_score, 0)
            return
        yield depth
        if is_decided(search.score):
            return


def think(search: Search, planes: Planes, nodes: int) -> tuple[int, int]:
    """The best move that a budget finds, and its score."""
    for _ in deepen(search, planes, nodes):
        pass
    return search.best, search.score


def expected_line(search: Search, planes: Planes, move: int, length: int) -> list[int]:
    line = []
    while move != NO_MOVE:
        line.append(move)
        if len(line) >= length:
            break
        planes = search.play(*planes, move)
        move = search.known_move(*planes)
    return line


def is_decided(score: int) -> bool:
    return abs(score) > DECIDED


def moves_to_win(score: int) -> int:
    """The length of the win behind a decided score, in the winner's moves. A shorter one may exist."""
    return (WIN - abs(score)) // 2 + 1


def score_of_win(moves: int) -> int:
    return WIN - 2 * (moves - 1)


def score_of_loss(moves: int) -> int:
    return 1 - score_of_win(moves)


def expectation(score: int) -> float:
    """From -1, a loss, to 1, a win."""
    return tanh(score / UNIT / 2)
