"""Matches between two players."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import sqrt
from random import Random

from ringside.engine.core.prover import Prover
from ringside.engine.planes import to_planes, unpack_move, uses_edges
from ringside.engine.proofs import SETTLED, shortest_win
from ringside.gyges import SETUPS, Game, NoRepeat, Options, Side

Player = Callable[[Game, int], str]
"""Gives a move for a game and a seed."""

LONGEST_GAME = 200
"""In plies. A game that gets this far is scored as a draw."""
_Z = 1.96
"""Standard errors either side, for 95% confidence."""


@dataclass(frozen=True, slots=True)
class Score:
    """The first player's."""

    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def share(self) -> float:
        return (self.wins + self.draws / 2) / self.games

    @property
    def margin(self) -> float:
        """By Agresti and Coull: two more wins and losses keep a clean sweep from looking certain."""
        padded = Score(self.wins + 2, self.draws, self.losses + 2)
        variance = (padded.wins + padded.draws / 4) / padded.games - padded.share**2
        return _Z * sqrt(variance / padded.games)

    def __str__(self) -> str:
        return f"+{self.wins} ={self.draws} -{self.losses}: {self.share:.1%} ± {self.margin:.1%}"


def play_match(first: Player, second: Player, games: int, no_repeat: NoRepeat, seed: int) -> Iterator[Score]:
    """The score after each game. Each opening is a random pair of set-ups, played from both sides."""
    chance = Random(seed)
    wins = draws = 0
    for number in range(games):
        if number % 2 == 0:
            opening = Game.start(Options(no_repeat=no_repeat, second_chances=0))
            opening = opening.play(chance.choice(SETUPS)).play(chance.choice(SETUPS))
        side = Side.NORTH if number % 2 else Side.SOUTH
        winner = _winner(opening, {side: first, side.opponent: second}, Random(chance.random()))
        wins, draws = wins + (winner is side), draws + (winner is None)
        yield Score(wins, draws, number + 1 - wins - draws)


def tactician(game: Game, seed: int) -> str:
    """Plays any win in 3, or else a random move that allows no win in 2, or failing that none in 1."""
    position = game.position
    planes, prover = to_planes(position), Prover(uses_edges(position))
    if win := shortest_win(prover, planes, SETTLED):
        return str(unpack_move(win.first, position.to_move))

    moves = prover.legal_moves(*planes)
    Random(seed).shuffle(moves)
    sound = (
        m for within in (2, 1) for m in moves if not shortest_win(prover, prover.play(*planes, m), within)
    )
    return str(unpack_move(next(sound, moves[0]), position.to_move))


def _winner(game: Game, players: dict[Side, Player], chance: Random) -> Side | None:
    while game.result is None and len(game.moves) < LONGEST_GAME:
        game = game.play(players[game.position.to_move](game, chance.getrandbits(48)))
    return game.result.winner if game.result else None
