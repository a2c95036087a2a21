"""Ids, and the tokens that hold seats and caches. A token is stored only as a hash."""

import hashlib
import re
import secrets
import string

from ringside.settings import Settings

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


def is_admin(settings: Settings, token: str | None) -> bool:
    if token is None or settings.admin_token is None:
        return False
    return secrets.compare_digest(digest(token), digest(settings.admin_token))


def required(token: str | None) -> str:
    if token is None:
        raise RefusalError("unauthorized", "This needs a token: send it as Authorization: Bearer TOKEN.")
    return token
