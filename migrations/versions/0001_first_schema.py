"""The first schema."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    _collections()
    _accounts()
    _studies()
    _experiments()


def _collections() -> None:
    op.create_table(
        "collections",
        _id(),
        _unique("name"),
        *_required(sa.Text, "language", "description", "manifest", "search"),
        *_required(sa.JSON, "examples"),
        *_required(sa.Integer, "generation", "revision"),
        *_required(sa.Boolean, "private", "frozen"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "blobs",
        _id(),
        sa.Column("collection_id", sa.Integer, nullable=False, index=True),
        sa.Column("unused_since", sa.BigInteger),
        sqlite_autoincrement=True,
    )
    page_id = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    op.create_table(
        "pages",
        sa.Column("id", page_id, primary_key=True, autoincrement=False),
        *_required(sa.BigInteger, "checksum"),
        *_required(sa.LargeBinary, "data"),
    )
    if op.get_bind().dialect.name == "postgresql":
        op.execute("ALTER TABLE pages ALTER COLUMN data SET STORAGE PLAIN")  # It is compressed, and fits.


def _accounts() -> None:
    op.create_table(
        "users",
        _id(),
        _unique("key"),
        *_required(sa.Text, "name", "role", "password_hash"),
        *_required(sa.Boolean, "disabled"),
    )
    op.create_table(
        "credentials",
        _id(),
        _unique("secret_hash"),
        _user_id(),
        _part_of("collection", nullable=True),
        *_required(sa.Text, "kind", "label"),
        *_required(sa.Boolean, "read_only"),
        *_required(_MOMENT, "created_at"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "invitations",
        _id(),
        _unique("secret_hash"),
        _user_id(nullable=True),
        *_required(sa.Text, "purpose"),
        *_required(_MOMENT, "expires_at"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "sign_in_attempts", _id(), *_required(sa.Text, "name", "address"), *_required(_MOMENT, "created_at")
    )


def _studies() -> None:
    _study_table("studies", [], *_required(sa.Text, "settings"))
    _study_table(
        "topics",
        ["key"],
        *_required(sa.Text, "key", "id", "title", "description", "narrative", "boolean"),
        *_required(sa.Boolean, "withdrawn"),
    )
    _study_table(
        "uploaded_runs",
        ["name"],
        *_required(sa.Text, "name", "digest"),
        *_required(sa.Integer, "topics"),
        *_required(sa.LargeBinary, "rankings"),
        *_required(_MOMENT, "created_at"),
    )
    _study_table("pool", ["topic", "document"], *_required(sa.Text, "topic", "document"))
    op.create_table(
        "pool_rounds",
        _id(),
        _part_of("collection"),
        *_required(sa.JSON, "systems"),
        *_required(sa.Integer, "depth", "added"),
        *_required(_MOMENT, "created_at"),
    )
    _study_table("assessors", ["user_id"], _user_id(), *_required(sa.Boolean, "left_out"))
    _study_table("assignments", ["user_id", "topic"], _user_id(), *_required(sa.Text, "topic"))
    _study_table(
        "tasks",
        ["user_id", "topic", "document"],
        _user_id(),
        *_required(sa.Text, "topic", "document", "state", "note", "text_version"),
        *_required(sa.BigInteger, "position"),
        sa.Column("grade", sa.Integer),
        sa.Column("changed_at", _MOMENT),
        sa.Index("ix_tasks_queue", "collection_id", "user_id", "state", "position"),
    )
    op.create_table(
        "judgments",
        _id(),
        _part_of("collection"),
        _user_id(nullable=True),
        *_required(sa.Text, "topic", "document", "kind", "source", "note", "text_version"),
        sa.Column("grade", sa.Integer),
        sa.Column("request", sa.Text),
        *_required(_MOMENT, "created_at"),
        sa.Index("ix_judgments_request", "collection_id", "user_id", "request", unique=True),
    )


def _experiments() -> None:
    op.create_table(
        "experiments",
        _id(),
        _part_of("collection"),
        *_required(sa.Text, "name", "basis"),
        *_required(sa.LargeBinary, "results"),
        *_required(_MOMENT, "created_at"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "experiment_runs",
        _part_of("experiment"),
        *_required(sa.Text, "system"),
        *_required(sa.LargeBinary, "rankings"),
        sa.PrimaryKeyConstraint("experiment_id", "system"),
    )
    op.create_table(
        "jobs",
        sa.Column("id", sa.Text, primary_key=True),
        _part_of("collection"),
        *_required(sa.Text, "kind", "state", "progress", "outcome"),
        *_required(sa.BigInteger, "seen_at"),
    )


def _study_table(name: str, key: list[str], *items: sa.schema.SchemaItem) -> None:
    op.create_table(name, _part_of("collection"), *items, sa.PrimaryKeyConstraint("collection_id", *key))


def _id() -> sa.Column[int]:
    return sa.Column("id", sa.Integer, primary_key=True)


def _unique(name: str) -> sa.Column[str]:
    return sa.Column(name, sa.Text, nullable=False, unique=True)


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _user_id(nullable: bool = False) -> sa.Column[int]:
    return sa.Column("user_id", sa.Integer, sa.ForeignKey("users.id"), nullable=nullable)


def _part_of(whole: str, nullable: bool = False) -> sa.Column[int]:
    reference = sa.ForeignKey(f"{whole}s.id", ondelete="CASCADE")
    return sa.Column(f"{whole}_id", sa.Integer, reference, nullable=nullable)
