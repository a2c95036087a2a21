"""A row of its own for the queue that limits its clients."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    queues = op.create_table(
        "queues", sa.Column("lane", sa.Text, primary_key=True), sa.Column("secret", sa.Text, nullable=False)
    )
    op.bulk_insert(queues, [{"lane": "study", "secret": secrets.token_urlsafe(32)}])
