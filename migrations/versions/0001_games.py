"""Games, their histories, and the classic cache's checker."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "games",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("rules_version", sa.Integer, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("state", sa.JSON, nullable=False),
        sa.Column("title", sa.Text),
        sa.Column("visibility", sa.Text, nullable=False),
        sa.Column("imported", sa.Boolean, nullable=False),
        sa.Column("rematch", sa.Text, sa.ForeignKey("games.id", ondelete="SET NULL")),
        sa.Column("creator", sa.Text, nullable=False),
        sa.Column("south", sa.Text),
        sa.Column("north", sa.Text),
        sa.Column("invite", sa.Text),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("to_move", sa.Text),
        sa.Column("deadline", sa.DateTime(timezone=True)),
        sa.Column("folded_title", sa.Text, nullable=False),
        sa.Column("folded_names", sa.Text, nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("updated_at", sa.DateTime(timezone=True), nullable=False),
    )
    if op.get_bind().dialect.name == "postgresql":
        # A long game's state is rewritten at every move, and compressing it would cost more than the rest.
        op.execute("ALTER TABLE games ALTER COLUMN state SET STORAGE EXTERNAL")
    op.create_index("games_by_age", "games", ["created_at", "id"])
    op.create_index("games_by_kind", "games", ["kind", "created_at", "id"])
    op.create_index("games_by_status", "games", ["status", "created_at", "id"])
    op.create_index("games_by_creator", "games", ["creator"])
    for column in ("south", "north", "deadline", "rematch"):
        is_set = sa.text(f"{column} IS NOT NULL")
        op.create_index(f"games_by_{column}", "games", [column], postgresql_where=is_set, sqlite_where=is_set)

    op.create_table(
        "events",
        sa.Column("game_id", sa.Text, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("type", sa.Text, nullable=False),
        sa.Column("data", sa.JSON, nullable=False),
        sa.Column("request", sa.Text),
    )

    caches = op.create_table(
        "caches", sa.Column("id", sa.Text, primary_key=True), sa.Column("secret", sa.Text, nullable=False)
    )
    op.bulk_insert(caches, [{"id": "classic", "secret": secrets.token_urlsafe(32)}])
    op.create_table(
        "tries",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("cache_id", sa.Text, sa.ForeignKey("caches.id", ondelete="CASCADE"), nullable=False),
        sa.Column("client", sa.Text, nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_index("tries_by_client", "tries", ["cache_id", "client", "at"])
