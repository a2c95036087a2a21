"""Who holds a game's seats, and what a token or an invitation entitles its holder to."""

import hmac
from collections.abc import Mapping
from dataclasses import replace

from ringside.gyges import Side
from ringside.store.saved import SavedGame

from ..refusal import RefusalError
from ..tokens import digest, required


def holders(game: SavedGame) -> dict[Side, str | None]:
    return {Side.SOUTH: game.south, Side.NORTH: game.north}


def seated(game: SavedGame, taken: Mapping[Side, str | None]) -> SavedGame:
    """The game with new holders of some seats."""
    return replace(game, south=taken.get(Side.SOUTH, game.south), north=taken.get(Side.NORTH, game.north))


def sides(game: SavedGame, token: str) -> list[Side]:
    holder = digest(token)
    return [side for side, held_by in holders(game).items() if held_by == holder]


def holds_all(game: SavedGame, token: str | None) -> bool:
    """Whether nobody else plays in the game, or has been invited to."""
    if token is None or digest(token) not in (game.creator, game.south, game.north):
        return False
    held = sides(game, token)
    return all(seat["type"] == "bot" or side in held for side, seat in game.seats.items())


def open_side(game: SavedGame) -> Side | None:
    return next((Side(side) for side, seat in game.seats.items() if seat["type"] == "open"), None)


def invitation(creator_token: str, game_id: str) -> str:
    """Derived, not stored, so that it can be shown to the creator again."""
    return hmac.new(creator_token.encode(), game_id.encode(), "sha256").hexdigest()[:32]


def with_invitation(game: SavedGame, creator_token: str) -> SavedGame:
    if open_side(game) is None:
        return game
    return replace(game, invite=digest(invitation(creator_token, game.id)))


def is_player(game: SavedGame, token: str) -> bool:
    return digest(token) in (game.creator, game.south, game.north)


def check_player(game: SavedGame, token: str | None) -> str:
    token = required(token)
    if not is_player(game, token):
        raise RefusalError("forbidden", "This token holds no seat in this game.")
    return token


def check_creator(game: SavedGame, token: str | None) -> None:
    if digest(required(token)) != game.creator:
        raise RefusalError("forbidden", "Only the game's creator may do this.")
