"""Alembic's entry point. `app.store.database` calls it, inside a transaction of its own."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
with context.begin_transaction():
    context.run_migrations()
