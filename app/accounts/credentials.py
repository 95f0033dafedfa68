"""Logins, which a browser keeps in a cookie, and API tokens."""

import datetime
from dataclasses import dataclass
from typing import Literal

import sqlalchemy as sa

from app.accounts import throttle
from app.accounts.secrets import hash_password, hash_secret, is_password, new_secret
from app.accounts.users import ACCOUNTS, USER_COLUMNS, User, name_key
from app.errors import InputError, NotFoundError, check_length
from app.store import tables
from app.store.columns import now
from app.store.database import Database

Kind = Literal["login", "token"]

LOGIN_LASTS = datetime.timedelta(days=30)

_CREDENTIALS, _USERS = tables.credentials.c, tables.users.c
_LONGEST_LABEL = 100


@dataclass(frozen=True)
class Identity:
    """Who asks, and how far the credential they showed reaches."""

    user: User
    kind: Kind
    read_only: bool
    collection_id: int | None

    def reaches(self, collection_id: int) -> bool:
        return self.collection_id in (None, collection_id)


@dataclass(frozen=True)
class Token:
    id: int
    user: str
    label: str
    read_only: bool
    collection: str | None
    created_at: datetime.datetime


def identify(database: Database, kind: Kind, secret: str) -> Identity | None:
    query = (
        sa.select(*USER_COLUMNS, _CREDENTIALS.read_only, _CREDENTIALS.collection_id)
        .join_from(tables.credentials, tables.users)
        .where(_CREDENTIALS.secret_hash == hash_secret(secret), _CREDENTIALS.kind == kind)
        .where(~_USERS.disabled, ~_expired())
    )
    with database.read() as connection:
        row = connection.execute(query).first()
    return Identity(User(*row[:-2]), kind, row.read_only, row.collection_id) if row else None


def check_password(database: Database, name: str, password: str, address: str) -> User:
    key = name_key(name)
    throttle.count_attempt(database, key, address)
    query = sa.select(*USER_COLUMNS, _USERS.password_hash).where(_USERS.key == key, ~_USERS.disabled)
    with database.read() as connection:
        row = connection.execute(query).first()
    if not is_password(password, row.password_hash if row else None) or not row:
        raise InputError("the name or the password is wrong")
    throttle.forgive(database, key, address)
    return User(*row[:-1])


def change_password(database: Database, user: User, password: str) -> None:
    password_hash = hash_password(password)
    with database.write(ACCOUNTS) as connection:
        store_password(connection, user.id, password_hash)


def store_password(connection: sa.Connection, user_id: int, password_hash: str) -> None:
    """This ends the user's logins, and any link that would set another password."""
    connection.execute(tables.users.update().where(_USERS.id == user_id).values(password_hash=password_hash))
    connection.execute(
        tables.credentials.delete().where(_CREDENTIALS.user_id == user_id, _CREDENTIALS.kind == "login")
    )
    connection.execute(tables.invitations.delete().where(tables.invitations.c.user_id == user_id))


def start_login(database: Database, user: User) -> str:
    return _issue(database, user, new_secret(), kind="login", label="", read_only=False)


def end_login(database: Database, secret: str) -> None:
    with database.write() as connection:
        connection.execute(tables.credentials.delete().where(_CREDENTIALS.secret_hash == hash_secret(secret)))


def create_token(
    database: Database, user: User, label: str, read_only: bool, collection_id: int | None
) -> str:
    """A token may do what its user may do at the time, and less if it is limited."""
    check_length(label, _LONGEST_LABEL)
    if user.disabled:
        raise InputError("{name} is disabled", name=user.name)
    limits = {"read_only": read_only, "collection_id": collection_id}
    return _issue(database, user, f"bulgu_{new_secret()}", kind="token", label=label.strip(), **limits)


def list_tokens(database: Database, owner: User | None = None) -> list[Token]:
    columns = _CREDENTIALS.label, _CREDENTIALS.read_only, tables.collections.c.name, _CREDENTIALS.created_at
    query = (
        sa.select(_CREDENTIALS.id, _USERS.name, *columns)
        .select_from(tables.credentials.join(tables.users).outerjoin(tables.collections))
        .where(_tokens_of(owner))
    )
    with database.read() as connection:
        return [Token(*row) for row in connection.execute(query.order_by(_CREDENTIALS.id))]


def revoke_token(database: Database, token_id: int, owner: User | None = None) -> None:
    if token_id not in [token.id for token in list_tokens(database, owner)]:
        raise NotFoundError("there is no token {id}", id=token_id)
    with database.write() as connection:
        connection.execute(tables.credentials.delete().where(_CREDENTIALS.id == token_id))


def _issue(database: Database, user: User, secret: str, **columns: object) -> str:
    row = {"secret_hash": hash_secret(secret), "user_id": user.id, "created_at": now(), **columns}
    with database.write() as connection:
        connection.execute(tables.credentials.delete().where(_expired()))
        connection.execute(tables.credentials.insert().values(row))
    return secret


def _expired() -> sa.ColumnElement[bool]:
    return (_CREDENTIALS.kind == "login") & (_CREDENTIALS.created_at < now() - LOGIN_LASTS)


def _tokens_of(owner: User | None) -> sa.ColumnElement[bool]:
    return (_CREDENTIALS.kind == "token") & (_CREDENTIALS.user_id == owner.id if owner else sa.true())
