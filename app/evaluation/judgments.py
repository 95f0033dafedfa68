"""The topics and judgments that are stored with a collection."""

import dataclasses
import datetime
from collections.abc import Sequence

import sqlalchemy as sa

from app.formats.rankings import Qrels
from app.formats.topics import Topic
from app.index.snapshot import Collection
from app.store import tables
from app.store.database import Database


def store_study(
    database: Database, collection: Collection, topics: Sequence[Topic], qrels: Qrels, source: str
) -> None:
    """Add topics and their judgments, all or nothing. `source` says who judged."""
    owner = {"collection_id": collection.id}
    origin = owner | {"source": source, "created_at": datetime.datetime.now(datetime.UTC)}
    judgments = [
        origin | {"topic": topic, "document": document, "grade": grade}
        for topic, grades in qrels.items()
        for document, grade in grades.items()
    ]
    with database.write() as connection:
        connection.execute(tables.topics.insert(), [owner | dataclasses.asdict(topic) for topic in topics])
        connection.execute(tables.judgments.insert(), judgments)


def stored_topics(database: Database, collection: Collection) -> list[Topic]:
    columns = [tables.topics.c[field.name] for field in dataclasses.fields(Topic)]
    with database.read() as connection:
        rows = connection.execute(sa.select(*columns).where(tables.topics.c.collection_id == collection.id))
        return [Topic(*row) for row in rows]


def stored_qrels(database: Database, collection: Collection) -> Qrels:
    columns = tables.judgments.c
    history = sa.select(columns.topic, columns.document, columns.grade).order_by(columns.id)
    qrels: Qrels = {}
    with database.read() as connection:
        for topic, document, grade in connection.execute(
            history.where(columns.collection_id == collection.id)
        ):
            qrels.setdefault(topic, {})[document] = grade
    return qrels
