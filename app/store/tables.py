"""The schema. A change here needs the same change under migrations/; a test compares the two."""

import sqlalchemy as sa

REVISION = "0001"
"""The newest migration. Knowing it spares every command the import of Alembic."""

metadata = sa.MetaData()


def _collection_id(*, primary_key: bool = False) -> sa.Column[int]:
    reference = sa.ForeignKey("collections.id", ondelete="CASCADE")
    return sa.Column("collection_id", reference, nullable=False, primary_key=primary_key)


# Caches are keyed by the ids of collections and blobs, so SQLite must not hand one out twice.
collections = sa.Table(
    "collections",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("name", sa.Text, nullable=False, unique=True),
    sa.Column("language", sa.Text, nullable=False),
    sa.Column("description", sa.Text, nullable=False),
    sa.Column("examples", sa.JSON, nullable=False),
    sa.Column("generation", sa.Integer, nullable=False),
    sa.Column("manifest", sa.Text, nullable=False),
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

topics = sa.Table(
    "topics",
    metadata,
    _collection_id(primary_key=True),
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("description", sa.Text, nullable=False),
    sa.Column("narrative", sa.Text, nullable=False),
    sa.Column("boolean", sa.Text, nullable=False),
)

# Rows are only added, and the newest for a topic and a document counts. `document` is the public id.
judgments = sa.Table(
    "judgments",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    _collection_id(),
    sa.Column("topic", sa.Text, nullable=False),
    sa.Column("document", sa.Text, nullable=False),
    sa.Column("grade", sa.Integer, nullable=False),
    sa.Column("source", sa.Text, nullable=False),
    sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
    sa.Index("ix_judgments_topic", "collection_id", "topic"),
)
