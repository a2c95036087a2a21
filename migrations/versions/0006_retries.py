"""What makes creating and editing safe to repeat: idempotency keys, and a cache's revision."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "idempotency_keys",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("request", sa.Text, nullable=False),
        sa.Column("made_id", sa.Text, nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_index("idempotency_keys_by_expiry", "idempotency_keys", ["expires_at"])
    op.add_column("caches", sa.Column("revision", sa.Integer, nullable=False, server_default="1"))
