"""Titles and names without their accents, bots' names, and on PostgreSQL an index of them."""

import re
import unicodedata
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})

# The extension pg_trgm would do the same, but not every user may create one.
_TRIGRAMS = r"""
    CREATE FUNCTION trigrams(title text, names text) RETURNS text[] LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
        SELECT array(
            SELECT substr(word, start, 3)
            FROM unnest(string_to_array(translate(title || ' ' || names, E'\n', ' '), ' ')) AS word,
                generate_series(1, length(word) - 2) AS start
        )
    $$"""

games = sa.table(
    "games", sa.column("state", sa.JSON), *map(sa.column, ("id", "title", "folded_title", "folded_names"))
)


def upgrade() -> None:
    connection, last = op.get_bind(), ""
    page = sa.select(
        games.c.id, games.c.title, games.c.state["seats"], games.c.folded_title, games.c.folded_names
    )
    while rows := connection.execute(page.where(games.c.id > last).order_by(games.c.id).limit(1000)).all():
        changed = []
        for last, title, seats, *before in rows:
            after = [_fold(title), "\n".join(_fold(_name(seat)) for seat in (seats or {}).values())]
            if after != before:
                changed.append({"game": last, "folded_title": after[0], "folded_names": after[1]})
        if changed:
            connection.execute(games.update().where(games.c.id == sa.bindparam("game")), changed)
    if connection.dialect.name == "postgresql":
        op.execute(_TRIGRAMS)
        op.execute("CREATE INDEX games_by_trigrams ON games USING gin (trigrams(folded_title, folded_names))")
        op.execute("ANALYZE games")


def _fold(text: str | None) -> str:
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text or "").casefold())
    return unicodedata.normalize("NFC", bare.translate(_PLAIN_LETTERS))


def _name(seat: dict[str, Any]) -> str | None:
    if seat["type"] == "bot":
        return "Bot, level {0} Botti, taso {0} Bot, poziom {0}".format(seat.get("level", ""))
    return seat.get("name")
