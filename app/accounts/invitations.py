"""One-time links, by which people choose their own passwords. There is no default password."""

import datetime
from dataclasses import dataclass
from typing import Literal

import sqlalchemy as sa

from app.accounts.credentials import store_password
from app.accounts.secrets import hash_password, hash_secret, new_secret
from app.accounts.users import ACCOUNTS, USER_COLUMNS, Role, User, has_admin, insert_user
from app.errors import InputError, NotFoundError
from app.store import tables
from app.store.columns import now
from app.store.database import Database

Purpose = Literal["assessor", "admin", "first admin", "new password"]

DAYS = 7

_INVITATIONS = tables.invitations.c


@dataclass(frozen=True)
class Invitation:
    id: int
    purpose: Purpose
    expires_at: datetime.datetime
    user: User | None
    """Whose new password it sets."""


def invite(database: Database, site: str, role: Role) -> str:
    return _link(database, site, role)


def invite_first_admin(database: Database, site: str) -> str | None:
    """A link if there is no admin. It works only until there is one."""
    with database.read() as connection:
        if has_admin(connection):
            return None
    return _link(database, site, "first admin")


def invite_to_new_password(database: Database, site: str, user: User) -> str:
    if user.disabled:
        raise InputError("{name} is disabled", name=user.name)
    return _link(database, site, "new password", user.id)


def list_invitations(database: Database) -> list[Invitation]:
    with database.read() as connection:
        return _open_invitations(connection, sa.true())


def find_invitation(database: Database, secret: str) -> Invitation:
    with database.read() as connection:
        return _find(connection, secret)


def withdraw_invitation(database: Database, invitation_id: int) -> None:
    if invitation_id not in [one.id for one in list_invitations(database)]:
        raise NotFoundError("there is no invitation {id}", id=invitation_id)
    with database.write(ACCOUNTS) as connection:
        connection.execute(tables.invitations.delete().where(_INVITATIONS.id == invitation_id))


def accept(database: Database, secret: str, name: str, password: str) -> User:
    """Use the link up. A mistake in the name or the password leaves it working."""
    find_invitation(database, secret)
    password_hash = hash_password(password)
    with database.write(ACCOUNTS) as connection:
        invitation = _find(connection, secret)
        connection.execute(tables.invitations.delete().where(_INVITATIONS.id == invitation.id))
        if invitation.user:
            store_password(connection, invitation.user.id, password_hash)
            return invitation.user
        return insert_user(
            connection, name, "assessor" if invitation.purpose == "assessor" else "admin", password_hash
        )


def _link(database: Database, site: str, purpose: Purpose, user_id: int | None = None) -> str:
    secret, expiry = new_secret(), now() + datetime.timedelta(days=DAYS)
    outdated = _INVITATIONS.expires_at < now()
    if purpose in ("first admin", "new password"):
        outdated |= (_INVITATIONS.purpose == purpose) & (_INVITATIONS.user_id == user_id)
    row = {"secret_hash": hash_secret(secret), "purpose": purpose, "user_id": user_id, "expires_at": expiry}
    with database.write(ACCOUNTS) as connection:
        connection.execute(tables.invitations.delete().where(outdated))
        connection.execute(tables.invitations.insert().values(row))
    return f"{site}/join/{secret}"


def _find(connection: sa.Connection, secret: str) -> Invitation:
    if found := _open_invitations(connection, _INVITATIONS.secret_hash == hash_secret(secret)):
        return found[0]
    raise NotFoundError("this link has been used or has expired; ask an admin for a new one")


def _open_invitations(connection: sa.Connection, condition: sa.ColumnElement[bool]) -> list[Invitation]:
    query = (
        sa.select(_INVITATIONS.id, _INVITATIONS.purpose, _INVITATIONS.expires_at, *USER_COLUMNS)
        .outerjoin_from(tables.invitations, tables.users)
        .where(condition, _INVITATIONS.expires_at >= now())
        .order_by(_INVITATIONS.id)
    )
    if has_admin(connection):
        query = query.where(_INVITATIONS.purpose != "first admin")
    return [
        Invitation(number, purpose, expiry, User(*user) if user[0] else None)
        for number, purpose, expiry, *user in connection.execute(query)
    ]
