"""The search and the prover as a team: one finds long wins, and the other makes them exact."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from .core.prover import DEEPEST, Prover, Stopped
from .core.tree import UNLIMITED, Stop
from .deepening import affordable, is_decided, moves_to_win, new_search, score_of_win, think
from .planes import Planes
from .proofs import SETTLED, Proof, longest_defence, shortest_win, winning_line

_PROOF_TABLE_BITS = 18
_LINE_NODES = 2_000_000
"""For each move of a long win's line. The table nearly always has it, and then it costs next to nothing."""


class Investigator:
    """What it learns in one position, it knows in all later ones."""

    def __init__(self, edges: bool, nodes: int, stop: Stop | None) -> None:
        self.prover = Prover(edges, stop, _PROOF_TABLE_BITS)
        self.search = new_search(edges, nodes, stop)
        self.search.takes_any_win = True

    @property
    def nodes(self) -> int:
        return self.prover.nodes + self.search.nodes

    @contextmanager
    def proving(self, nodes: int) -> Iterator[None]:
        """The block ends quietly when the prover has used so many more nodes, or is stopped."""
        outer, self.prover.node_limit = self.prover.node_limit, min(self.prover.nodes + nodes, UNLIMITED)
        with suppress(Stopped):
            yield
        self.prover.node_limit = outer

    def note_win(self, planes: Planes, win: Proof) -> None:
        self.search.note(*planes, win.first, score_of_win(win.moves))

    def quickest(self, planes: Planes, win: Proof, nodes: int) -> Proof:
        """The shortest win, if so many nodes prove it, and otherwise the one given."""
        with self.proving(nodes):
            shorter = shortest_win(self.prover, planes, min(win.moves - 1, DEEPEST))
            win = shorter or Proof(win.moves, win.first)
            self.note_win(planes, win)
        return win

    def longest(self, planes: Planes, loss: Proof, nodes: int) -> Proof:
        """The longest defence, if so many nodes prove it, and otherwise the one given."""
        fewer = min(loss.moves - 1, DEEPEST)
        with self.proving(nodes):
            shorter = longest_defence(self.prover, planes, fewer)
            return shorter or Proof(loss.moves, self.prover.defence(*planes, fewer))
        return loss

    def recall_win(self, planes: Planes, within: int) -> Proof | None:
        """Find again a win that is known to be there. None only if that is stopped, or far too costly."""
        with self.proving(UNLIMITED):
            if win := shortest_win(self.prover, planes, min(within, SETTLED)):
                return win
        move, score = self.search.known_move(*planes), self.search.known_score(*planes)
        if not score:
            move, score = think(self.search, planes, affordable(_LINE_NODES))
        if score > 0 and is_decided(score) and moves_to_win(score) <= within:
            return Proof(moves_to_win(score), move, is_exact=False)
        with self.proving(affordable(_LINE_NODES)):
            win = Proof(within, self.prover.winning_move(*planes, min(within, DEEPEST)), is_exact=False)
            return win if win.first else None
        return None

    def line_of(self, planes: Planes, win: Proof | None) -> list[int]:
        """A win played out to the goal against the longest defence that is known. A stop cuts it short."""
        line: list[int] = []
        while win and not win.is_exact and win.moves > SETTLED + 1:
            planes = self.search.play(*planes, win.first)
            reply, _ = think(self.search, planes, affordable(_LINE_NODES))
            line += [win.first, reply]
            planes = self.search.play(*planes, reply)
            win = self.recall_win(planes, win.moves - 1)
        if win:
            with self.proving(UNLIMITED):
                line.extend(winning_line(self.prover, planes, win))
        return line
