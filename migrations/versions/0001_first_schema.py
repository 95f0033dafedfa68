"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "collections",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False, unique=True),
        *_texts("language", "description"),
        sa.Column("examples", sa.JSON, nullable=False),
        sa.Column("generation", sa.Integer, nullable=False),
        *_texts("manifest"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "blobs",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("collection_id", sa.Integer, nullable=False, index=True),
        sa.Column("unused_since", sa.BigInteger),
        sqlite_autoincrement=True,
    )
    page_id = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    op.create_table(
        "pages",
        sa.Column("id", page_id, primary_key=True, autoincrement=False),
        sa.Column("checksum", sa.BigInteger, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    if op.get_bind().dialect.name == "postgresql":
        op.execute("ALTER TABLE pages ALTER COLUMN data SET STORAGE EXTERNAL")  # It is compressed already.
    op.create_table(
        "topics",
        _collection_id(),
        *_texts("id", "title", "description", "narrative", "boolean"),
        sa.PrimaryKeyConstraint("collection_id", "id"),
    )
    op.create_table(
        "judgments",
        sa.Column("id", sa.Integer, primary_key=True),
        _collection_id(),
        *_texts("topic", "document"),
        sa.Column("grade", sa.Integer, nullable=False),
        *_texts("source"),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Index("ix_judgments_topic", "collection_id", "topic"),
    )


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]


def _collection_id() -> sa.Column[int]:
    reference = sa.ForeignKey("collections.id", ondelete="CASCADE")
    return sa.Column("collection_id", sa.Integer, reference, nullable=False)
