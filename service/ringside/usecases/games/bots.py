"""Calling on bots. Their jobs are queued in the transaction of whatever gives them something to do."""

from collections.abc import Sequence

from ringside.store import caches, games, jobs
from ringside.store.database import Connection
from ringside.store.games import Event, SavedGame

from ..clients import pseudonym
from ..lanes import PEOPLE, STUDY
from ..refusal import RefusalError
from ..tokens import new_id
from .kinds.gyges import bot_levels

LONGEST_BACKLOG = 200
"""Of the study lane."""
CLIENTS_SHARE = 10
"""Of that backlog. A game between bots always has one job in it."""


def insert_game(
    connection: Connection, game: SavedGame, events: Sequence[Event], address: str | None
) -> None:
    """Store a new game, and the job of a bot that begins it."""
    client = admit(connection, address) if len(seated(game)) == 2 else None
    games.insert(connection, game, events)
    summon(connection, game, events, client)


def summon(connection: Connection, game: SavedGame, added: Sequence[Event], client: str | None) -> None:
    bots = seated(game)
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
        jobs.add(
            connection,
            jobs.Job(id=new_id(), kind=kind, lane=lane, priority=priority, game_id=game.id, client=client),
        )
    return None


def admit(connection: Connection, address: str | None) -> str | None:
    """Check that the study lane has room, and give the client's pseudonym, if it has an address."""
    # Every database has this row. Its lock makes the counts hold, and its secret keys the pseudonym.
    keyed = caches.load(connection, "classic", lock=True)
    if jobs.backlog(connection, STUDY) >= LONGEST_BACKLOG:
        raise RefusalError("busy", "The engine's queue is full: try again shortly.", retry_after=10)
    client = pseudonym(keyed.secret, address) if address and keyed else None
    if client and jobs.backlog(connection, STUDY, client) >= CLIENTS_SHARE:
        detail = f"You have {CLIENTS_SHARE} analyses, reviews and games between bots under way: wait for one."
        raise RefusalError("rate_limited", detail, retry_after=5)
    return client


def seated(game: SavedGame) -> dict[str, int]:
    return {} if game.imported else bot_levels(game.state)
