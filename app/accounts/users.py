"""Users and their roles."""

import re
import unicodedata
from dataclasses import dataclass, replace
from typing import Any, Literal

import sqlalchemy as sa

from app.accounts.secrets import hash_password
from app.errors import InputError, NotFoundError
from app.store import tables
from app.store.database import Database

Role = Literal["admin", "assessor"]

ACCOUNTS = "accounts"
"""The turn that writes to accounts take."""
_USERS = tables.users.c
USER_COLUMNS = _USERS.id, _USERS.name, _USERS.role, _USERS.disabled

_NAME = re.compile(r"[^\W_][\w.@ -]{0,63}")


@dataclass(frozen=True)
class User:
    id: int
    name: str
    role: Role
    disabled: bool


def name_key(name: str) -> str:
    """`IŞIK`, `Işık` and `işik` are one user, whatever a keyboard makes of the letter i."""
    return _tidy(name).replace("İ", "i").casefold().replace("ı", "i")


def list_users(database: Database) -> list[User]:
    with database.read() as connection:
        return [User(*row) for row in connection.execute(sa.select(*USER_COLUMNS).order_by(_USERS.key))]


def find_user(database: Database, name: str) -> User:
    with database.read() as connection:
        row = connection.execute(sa.select(*USER_COLUMNS).where(_USERS.key == name_key(name))).first()
    if row is None:
        raise NotFoundError("there is no user {name}", name=name)
    return User(*row)


def add_user(database: Database, name: str, role: Role, password: str) -> User:
    password_hash = hash_password(password)
    with database.write(ACCOUNTS) as connection:
        return insert_user(connection, name, role, password_hash)


def insert_user(connection: sa.Connection, name: str, role: Role, password_hash: str) -> User:
    if not _NAME.fullmatch(name := _tidy(name)):
        raise InputError("a name has up to 64 letters, digits, spaces, dots, dashes and @")
    if connection.scalar(sa.select(_USERS.id).where(_USERS.key == name_key(name))):
        raise InputError("the name {name} is taken", name=name)
    insert = tables.users.insert().values(
        name=name, key=name_key(name), role=role, password_hash=password_hash, disabled=False
    )
    return User(*connection.execute(insert.returning(*USER_COLUMNS)).one())


def change_user(database: Database, user: User, **changes: Any) -> User:
    """Change `role` or `disabled`. A disabled user's logins, tokens and links end for good."""
    with database.write(ACCOUNTS) as connection:
        had_admin = has_admin(connection)
        connection.execute(tables.users.update().where(_USERS.id == user.id).values(changes))
        if had_admin and not has_admin(connection):
            raise InputError("{name} is the only admin; make another first", name=user.name)
        if changes.get("disabled"):
            for table in tables.credentials, tables.invitations:
                connection.execute(table.delete().where(table.c.user_id == user.id))
    return replace(user, **changes)


def has_admin(connection: sa.Connection) -> bool:
    admins = sa.select(_USERS.id).where(_USERS.role == "admin", ~_USERS.disabled)
    return connection.scalar(admins) is not None


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())
