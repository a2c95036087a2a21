"""The five levels of bot: their set-ups, their moves, and their answer to an offer of a draw."""

from collections.abc import Iterable
from contextlib import suppress
from math import isqrt
from typing import NamedTuple, TypeVar

from ringside.gyges import SETUPS, Game, Position, Side, Square, Status, parse_position
from ringside.gyges.routes import Journey

from .core.bits import mix
from .core.network import Network
from .core.prover import Prover, Stopped
from .core.reach import winning_route
from .core.search import Search
from .core.tree import Stop
from .deepening import (
    CONTEMPT,
    SLIGHT_NOISE,
    affordable,
    expectation,
    is_decided,
    moves_to_win,
    new_search,
    think,
    vary,
)
from .planes import Planes, to_planes, unpack_move, uses_edges
from .proofs import longest_defence, shortest_win

Item = TypeVar("Item")


class Level(NamedTuple):
    nodes: int
    noise: int
    """The most that the seed adds to an evaluation or takes from it, in 256ths of log-odds."""
    setups: int
    """How many set-ups it chooses among."""


NOVICE = Level(nodes=4, noise=256, setups=1)
LEVELS = {
    1: NOVICE,
    2: Level(nodes=200, noise=128, setups=1),
    3: Level(nodes=5_000, noise=32, setups=2),
    4: Level(nodes=100_000, noise=12, setups=4),
    5: Level(nodes=2_000_000, noise=SLIGHT_NOISE, setups=8),
}
_NOVICE_BOUNCES = 2
"""The novice doesn't see a route to the goal that has more."""
_ONE_PLY = 200
"""About the nodes of the shallowest search, which even a smaller budget spends."""
_DRAW_NODES = 100_000
_LOSING = -0.5


def choose_move(game: Game, level: int, seed: int, stop: Stop | None = None) -> str:
    """A set-up or a move for the side to move. The same game, level and seed give the same one."""
    if level not in LEVELS:
        raise ValueError(f"Levels run from 1 to {len(LEVELS)}.")
    return choose_move_with(LEVELS[level], None, game, seed, stop)


def choose_move_with(
    level: Level, network: Network | None, game: Game, seed: int, stop: Stop | None = None
) -> str:
    if game.status not in (Status.SETUP, Status.PLAYING):
        raise ValueError("No move can be played in this game now.")
    position, nodes = game.position, affordable(level.nodes)
    search = new_search(uses_edges(position), nodes, stop, network)
    vary(search, seed, level.noise)
    if game.status is Status.SETUP:
        return _choose_setup(search, position, nodes, min(level.setups, isqrt(nodes // _ONE_PLY)))
    if level is NOVICE:
        return _choose_as_novice(search, position)
    planes, earlier = to_planes(position), _earlier(game)
    search.follow(earlier, CONTEMPT)
    move, score = think(search, planes, nodes)
    if is_decided(score) and moves_to_win(score) > 1:
        prover = Prover(search.edges, stop)
        prover.node_limit = nodes - search.nodes
        move = _exact_move(prover, planes, score, earlier) or move
    return str(unpack_move(move, position.to_move))


def accepts_draw(game: Game, side: Side, seed: int, stop: Stop | None = None) -> bool:
    """Whether `side` is losing. One that was stopped before it could tell declines."""
    if game.status is not Status.PLAYING:
        return False
    search = new_search(uses_edges(game.position), _DRAW_NODES, stop)
    vary(search, seed)
    search.follow(_earlier(game), 0)
    score = expectation(think(search, to_planes(game.position), affordable(_DRAW_NODES))[1])
    return (score if side is game.position.to_move else -score) < _LOSING and not (stop and stop.is_set())


def _earlier(game: Game) -> list[Planes]:
    played = (text for text, move in zip(game.earlier, game.moves, strict=True) if move not in SETUPS)
    return [to_planes(parse_position(text)) for text in played]


def _exact_move(prover: Prover, planes: Planes, score: int, earlier: list[Planes]) -> int | None:
    """The quickest win or longest defence, if the nodes suffice and it repeats no position."""
    with suppress(Stopped):
        prove = shortest_win if score > 0 else longest_defence
        proof = prove(prover, planes, moves_to_win(score))
        if proof and prover.play(*planes, proof.first) not in earlier:
            return proof.first
    return None


def _shuffled(items: Iterable[Item], seed: int) -> list[Item]:
    return [item for _, item in sorted(enumerate(items), key=lambda pair: mix(seed + pair[0], seed))]


def _choose_setup(search: Search, position: Position, nodes: int, choices: int) -> str:
    """The best of a few, which South tries against a few replies."""
    setups = _shuffled(SETUPS, mix(search.seed, position.to_move is Side.SOUTH))

    def worth(setup: str) -> int:
        placed = position.set_up(setup)
        if position.to_move is Side.NORTH:
            return -think(search, to_planes(placed), nodes // choices)[1]
        starts = [to_planes(placed.set_up(reply)) for reply in setups[-choices:]]
        return min(think(search, start, nodes // choices**2)[1] for start in starts)

    return max(setups[:choices], key=worth) if choices > 1 else setups[0]


def _choose_as_novice(search: Search, position: Position) -> str:
    """A win that it sees, or else the best of the first few moves in which it sees no danger."""
    planes, side = to_planes(position), position.to_move
    if (start := _plain_win(position)) is not None:
        return f"{start}-{Square.GOAL}"
    wins = search.winning_moves(*planes)
    moves = _shuffled((m for m in search.legal_moves(*planes) if m not in wins), mix(*planes) ^ search.seed)
    considered = []
    for move in moves:
        if _plain_win(position.play(unpack_move(move, side))) is None:
            considered.append(move)
            if len(considered) == NOVICE.nodes:
                break
    best = min(considered, key=lambda move: search.evaluate(*search.play(*planes, move)), default=None)
    return str(unpack_move(best or (wins or moves)[0], side))


def _plain_win(position: Position) -> Square | None:
    """A piece whose shortest route to the goal has few bounces."""
    if winning_route(*to_planes(position), uses_edges(position)):
        for start in position.movable():
            journey = Journey(position.rings, start, position.to_move, position.no_repeat)
            for route in journey.shortest_routes(1 << Square.GOAL):
                if sum(at is not start and position.rings[at] > 0 for at in route[:-1]) <= _NOVICE_BOUNCES:
                    return start
    return None
