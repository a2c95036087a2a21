"""Games of the engine against itself, as positions with an estimate of who wins."""

from collections.abc import Iterator
from random import Random

from ringside.engine.core.network import Network
from ringside.engine.core.search import Search
from ringside.engine.core.shape import WIN
from ringside.engine.deepening import CONTEMPT, expectation, new_search, think, vary
from ringside.engine.planes import Planes, to_planes
from ringside.gyges import SETUPS, Position

Sample = tuple[Planes, float]
"""A position with no win in one, and its worth from -1 to 1 for the side to move."""

_MOST_RANDOM_PLIES = 4
_LONGEST_GAME = 80
_NOISE = 24
_HINDSIGHT = 0.6
"""The share of a position's worth that comes from the rest of the game, not from its own search."""


def play_game(search: Search, nodes: int, chance: Random) -> list[tuple[Planes, int]]:
    """The positions of a game from a random opening, each with its search's score."""
    planes = to_planes(Position().set_up(chance.choice(SETUPS)).set_up(chance.choice(SETUPS)))
    for _ in range(chance.randint(0, _MOST_RANDOM_PLIES)):
        if moves := search.safe_moves(*planes):
            planes = search.play(*planes, chance.choice(moves))
    vary(search, chance.getrandbits(48), _NOISE)
    game: list[Planes] = []
    scores = []
    while planes not in game[-2::-2] and len(game) < _LONGEST_GAME:
        search.follow(game, CONTEMPT)
        move, score = think(search, planes, nodes)
        game.append(planes)
        scores.append(score)
        if score == 1 - WIN:
            break
        planes = search.play(*planes, move)
    search.follow([], 0)
    return list(zip(game, scores, strict=True))


def samples(network: Network, games: int, nodes: int, seed: int) -> Iterator[Sample]:
    chance = Random(seed)
    searches = [new_search(edges, nodes, network=network) for edges in (False, True)]
    for number in range(games):
        search = searches[number % 2]
        game = play_game(search, nodes, chance)
        worth = expectation(game[-1][1])
        for planes, score in reversed(game):
            worth += (1 - _HINDSIGHT) * (expectation(score) - worth)
            yield planes, worth
            worth = -worth
            # A search mostly evaluates what follows moves that nobody would play, so learn those too.
            if moves := search.safe_moves(*planes):
                aside = search.play(*planes, chance.choice(moves))
                yield aside, expectation(think(search, aside, nodes // 4)[1])
