"""The engine's jobs."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "jobs",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("lane", sa.Text, nullable=False),
        sa.Column("priority", sa.Integer, nullable=False),
        sa.Column("game_id", sa.Text, sa.ForeignKey("games.id", ondelete="CASCADE")),
        sa.Column("question", sa.JSON),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("attempt", sa.Integer, nullable=False),
        sa.Column("progress", sa.Double, nullable=False),
        sa.Column("result", sa.JSON),
        sa.Column("queued_at", sa.Double, nullable=False),
        sa.Column("ready_at", sa.Double),
    )
    op.create_index("jobs_by_game", "jobs", ["game_id", "queued_at"])
    is_open = sa.text("ready_at IS NOT NULL")
    op.create_index("jobs_by_readiness", "jobs", ["ready_at"], postgresql_where=is_open, sqlite_where=is_open)
