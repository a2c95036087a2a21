"""Calling on bots. Their jobs are queued in the transaction of whatever gives them something to do."""

from collections.abc import Sequence

from ringside.store import games, jobs
from ringside.store.database import Connection
from ringside.store.games import Event, SavedGame

from .kinds.gyges import bot_levels
from .refusal import RefusalError
from .tokens import new_id

PEOPLE = "people"
"""The lane of bots that face people. It never refuses."""
STUDY = "study"
"""The lane of analysis, then reviews, then bots that face bots."""

LONGEST_BACKLOG = 200


def insert_game(connection: Connection, game: SavedGame, events: Sequence[Event]) -> None:
    """Store a new game, and the job of a bot that begins it."""
    if len(_bots(game)) == 2:
        check_room(connection)
    games.insert(connection, game, events)
    summon(connection, game, events)


def summon(connection: Connection, game: SavedGame, added: Sequence[Event]) -> None:
    bots = _bots(game)
    if not bots:
        return None
    if game.is_finished:
        return jobs.cancel_for(connection, game.id)
    is_bots_turn = game.state["to_move"] in bots
    # A bot that is thinking already considers an offer before it moves.
    calls = ("created", "move") if is_bots_turn else ("draw_offered",)
    if added[-1]["type"] in calls:
        lane, priority = (STUDY, 2) if len(bots) == 2 else (PEOPLE, 0)
        kind = "bot_move" if is_bots_turn else "bot_draw"
        jobs.add(connection, jobs.Job(id=new_id(), kind=kind, lane=lane, priority=priority, game_id=game.id))
    return None


def check_room(connection: Connection) -> None:
    if jobs.backlog(connection, STUDY) >= LONGEST_BACKLOG:
        raise RefusalError("busy", "The engine's queue is full: try again shortly.", retry_after=10)


def _bots(game: SavedGame) -> dict[str, int]:
    return {} if game.imported else bot_levels(game.state)
