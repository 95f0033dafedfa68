"""Limits on guessing passwords. They are kept in the database, so that a restart does not lift them."""

import datetime

import sqlalchemy as sa

from app.accounts.secrets import hash_secret
from app.accounts.users import ACCOUNTS
from app.errors import ThrottledError
from app.store import tables
from app.store.columns import now
from app.store.database import Database

MINUTES = 15
# The first is the tightest, so that a guesser at one address does not lock the real user out.
PER_NAME_AND_ADDRESS = 5
PER_NAME = 25
PER_ADDRESS = 50

_ATTEMPTS = tables.sign_in_attempts.c


def count_attempt(database: Database, name: str, address: str) -> None:
    """An attempt counts before it is checked, or many at once would all get through."""
    name = hash_secret(name)  # People type their password into the wrong field.
    same_name, same_address = _ATTEMPTS.name == name, _ATTEMPTS.address == address
    limits = (
        (same_name & same_address, PER_NAME_AND_ADDRESS),
        (same_name, PER_NAME),
        (same_address, PER_ADDRESS),
    )
    old = _ATTEMPTS.created_at < now() - datetime.timedelta(minutes=MINUTES)
    with database.write(ACCOUNTS) as connection:
        connection.execute(tables.sign_in_attempts.delete().where(old))
        for condition, limit in limits:
            if connection.execute(sa.select(sa.func.count()).where(condition)).scalar_one() >= limit:
                raise ThrottledError(
                    "too many failed sign-ins; try again in {minutes} minutes", minutes=MINUTES
                )
        connection.execute(
            tables.sign_in_attempts.insert().values(name=name, address=address, created_at=now())
        )


def forgive(database: Database, name: str, address: str) -> None:
    own = _ATTEMPTS.name == hash_secret(name), _ATTEMPTS.address == address
    with database.write() as connection:
        connection.execute(tables.sign_in_attempts.delete().where(*own))
