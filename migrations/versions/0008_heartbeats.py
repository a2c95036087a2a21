"""When each worker was last heard from, and when a server could last take a move."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "workers",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("heard_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "uptime",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("served_at", sa.DateTime(timezone=True)),
    )
    # The upgrade is an outage too, and the last change to a game is all that is known of its start.
    op.execute("INSERT INTO uptime SELECT 1, max(updated_at) FROM games")
