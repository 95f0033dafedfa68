"""The schema. A change here needs the same change under migrations/; a test compares the two."""

import datetime

import sqlalchemy as sa

from app.store.columns import Moment, Text

REVISION = "0001"
"""The newest migration. Knowing it spares every command the import of Alembic."""

metadata = sa.MetaData()


def _collection_id(*, primary_key: bool = False) -> sa.Column[int]:
    reference = sa.ForeignKey("collections.id", ondelete="CASCADE")
    return sa.Column("collection_id", reference, nullable=False, primary_key=primary_key)


def _user_id(*, primary_key: bool = False, nullable: bool = False) -> sa.Column[int]:
    return sa.Column("user_id", sa.ForeignKey("users.id"), nullable=nullable, primary_key=primary_key)


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, Text, nullable=False) for name in names]


def _created_at() -> sa.Column[datetime.datetime]:
    return sa.Column("created_at", Moment, nullable=False)


# Caches are keyed by the ids of collections and blobs, so SQLite must not hand one out twice.
collections = sa.Table(
    "collections",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("name", Text, nullable=False, unique=True),
    *_texts("language", "description"),
    sa.Column("examples", sa.JSON, nullable=False),
    sa.Column("generation", sa.Integer, nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),
    *_texts("manifest", "search"),
    sa.Column("private", sa.Boolean, nullable=False),
    sa.Column("frozen", sa.Boolean, nullable=False),
    sqlite_autoincrement=True,
)

blobs = sa.Table(
    "blobs",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    # No foreign key: a deleted collection's blobs outlive it until their pages are gone.
    sa.Column("collection_id", sa.Integer, nullable=False, index=True),
    # In seconds since 1970: NULL while the manifest names the blob, and 0 until it first does.
    sa.Column("unused_since", sa.BigInteger),
    sqlite_autoincrement=True,
)

pages = sa.Table(
    "pages",
    metadata,
    # The blob's id and the page's number in one key, so that one query fetches pages of many blobs.
    sa.Column(
        "id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True, autoincrement=False
    ),
    sa.Column("checksum", sa.BigInteger, nullable=False),
    sa.Column("data", sa.LargeBinary, nullable=False),
)

# Accounts. A user is disabled, never deleted, since judgments say who made them.

users = sa.Table(
    "users",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    *_texts("name", "role", "password_hash"),
    sa.Column("key", Text, nullable=False, unique=True),
    sa.Column("disabled", sa.Boolean, nullable=False),
)

# Logins and API tokens. Here and in invitations, only the hash of a secret is kept.
credentials = sa.Table(
    "credentials",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("secret_hash", Text, nullable=False, unique=True),
    _user_id(),
    *_texts("kind", "label"),
    sa.Column("read_only", sa.Boolean, nullable=False),
    sa.Column("collection_id", sa.ForeignKey("collections.id", ondelete="CASCADE")),
    _created_at(),
    sqlite_autoincrement=True,
)

invitations = sa.Table(
    "invitations",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("secret_hash", Text, nullable=False, unique=True),
    *_texts("purpose"),
    _user_id(nullable=True),
    sa.Column("expires_at", Moment, nullable=False),
    sqlite_autoincrement=True,
)

sign_in_attempts = sa.Table(
    "sign_in_attempts",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    *_texts("name", "address"),
    _created_at(),
)

# A collection's study. `topic` is a topic's key and `document` a public id, as qrels spell both.

studies = sa.Table(
    "studies",
    metadata,
    _collection_id(primary_key=True),
    *_texts("settings"),
)

topics = sa.Table(
    "topics",
    metadata,
    _collection_id(primary_key=True),
    sa.Column("key", Text, primary_key=True),
    *_texts("id", "title", "description", "narrative", "boolean"),
    sa.Column("withdrawn", sa.Boolean, nullable=False),
)

uploaded_runs = sa.Table(
    "uploaded_runs",
    metadata,
    _collection_id(primary_key=True),
    sa.Column("name", Text, primary_key=True),
    sa.Column("topics", sa.Integer, nullable=False),
    *_texts("digest"),
    sa.Column("rankings", sa.LargeBinary, nullable=False),
    _created_at(),
)

pool = sa.Table(
    "pool",
    metadata,
    _collection_id(primary_key=True),
    sa.Column("topic", Text, primary_key=True),
    sa.Column("document", Text, primary_key=True),
)

pool_rounds = sa.Table(
    "pool_rounds",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    _collection_id(),
    sa.Column("systems", sa.JSON, nullable=False),
    sa.Column("depth", sa.Integer, nullable=False),
    sa.Column("added", sa.Integer, nullable=False),
    _created_at(),
)

assessors = sa.Table(
    "assessors",
    metadata,
    _collection_id(primary_key=True),
    _user_id(primary_key=True),
    sa.Column("left_out", sa.Boolean, nullable=False),
)

assignments = sa.Table(
    "assignments",
    metadata,
    _collection_id(primary_key=True),
    _user_id(primary_key=True),
    sa.Column("topic", Text, primary_key=True),
)

# One document for one assessor, as it stands now.
tasks = sa.Table(
    "tasks",
    metadata,
    _collection_id(primary_key=True),
    _user_id(primary_key=True),
    sa.Column("topic", Text, primary_key=True),
    sa.Column("document", Text, primary_key=True),
    sa.Column("position", sa.BigInteger, nullable=False),
    *_texts("state", "note", "text_version"),
    sa.Column("grade", sa.Integer),
    sa.Column("changed_at", Moment),
    sa.Index("ix_tasks_queue", "collection_id", "user_id", "state", "position"),
)

# The history. Rows are only added, and of one judge's rows for a topic and a document the newest counts.
judgments = sa.Table(
    "judgments",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    _collection_id(),
    _user_id(nullable=True),
    *_texts("topic", "document", "kind", "source", "note", "text_version"),
    sa.Column("grade", sa.Integer),
    sa.Column("request", Text),
    _created_at(),
    sa.Index("ix_judgments_request", "collection_id", "user_id", "request", unique=True),
)

experiments = sa.Table(
    "experiments",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    _collection_id(),
    *_texts("name", "basis"),
    sa.Column("results", sa.LargeBinary, nullable=False),
    _created_at(),
    sqlite_autoincrement=True,
)

# Long work of the servers. The one that runs a job renews `seen_at`, in seconds since 1970.
jobs = sa.Table(
    "jobs",
    metadata,
    sa.Column("id", Text, primary_key=True),
    _collection_id(),
    *_texts("kind", "state", "progress", "outcome"),
    sa.Column("seen_at", sa.BigInteger, nullable=False),
)

experiment_runs = sa.Table(
    "experiment_runs",
    metadata,
    sa.Column("experiment_id", sa.ForeignKey("experiments.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("system", Text, primary_key=True),
    sa.Column("rankings", sa.LargeBinary, nullable=False),
)
