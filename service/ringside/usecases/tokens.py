"""Tokens and invitations, and what they entitle their holder to. Both are stored only as hashes."""

import hashlib
import hmac
import re
import secrets
import string

from ringside.gyges import Side
from ringside.store.games import SavedGame

from .refusal import RefusalError, invalid


def new_id() -> str:
    """Letters and digits only, so that a double click selects it and no command takes it for a flag."""
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(16))


def adopt(token: str | None) -> str:
    """The token that is to hold a new seat: the client's own, or a fresh one."""
    if token is None:
        return secrets.token_urlsafe(32)
    if not re.fullmatch(r"[A-Za-z0-9._~-]{32,256}", token):
        raise invalid("Authorization", "A token of your own must be 32 to 256 URL-safe characters.")
    return token


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def invitation(creator_token: str, game_id: str) -> str:
    """Derived, not stored, so that it can be shown to the creator again."""
    return hmac.new(creator_token.encode(), game_id.encode(), "sha256").hexdigest()[:32]


def required(token: str | None) -> str:
    if token is None:
        raise RefusalError("unauthorized", "This needs a token: send it as Authorization: Bearer TOKEN.")
    return token


def holders(game: SavedGame) -> dict[Side, str | None]:
    return {Side.SOUTH: game.south, Side.NORTH: game.north}


def sides(game: SavedGame, token: str) -> list[Side]:
    holder = digest(token)
    return [side for side, seated in holders(game).items() if seated == holder]


def check_player(game: SavedGame, token: str | None) -> str:
    token = required(token)
    if digest(token) not in (game.creator, game.south, game.north):
        raise RefusalError("forbidden", "This token holds no seat in this game.")
    return token


def check_creator(game: SavedGame, token: str | None) -> None:
    if digest(required(token)) != game.creator:
        raise RefusalError("forbidden", "Only the game's creator may do this.")
