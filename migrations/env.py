"""Alembic's entry point. `ringside migrate` hands it a connection whose transaction is open."""

from alembic import context

from ringside.store.tables import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata)
context.run_migrations()
