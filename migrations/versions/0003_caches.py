"""Caches that people make, and the answers given to their checkers."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("caches", sa.Column("owner", sa.Text))
    op.add_column("caches", sa.Column("details", sa.JSON))
    op.add_column("caches", sa.Column("created_at", sa.DateTime(timezone=True)))
    op.create_table(
        "guesses",
        sa.Column("cache_id", sa.Text, sa.ForeignKey("caches.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("answer", sa.Text, primary_key=True),
        sa.Column("is_right", sa.Boolean, primary_key=True),
        sa.Column("times", sa.Integer, nullable=False),
    )
