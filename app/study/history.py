"""The history of a study's judgments. Rows are only ever added to it."""

import datetime
from collections.abc import Iterable
from dataclasses import astuple, dataclass, fields
from typing import Literal, NamedTuple

import sqlalchemy as sa

from app.formats.printing import csv_of
from app.store import tables
from app.store.columns import now
from app.study.study import Study, text_version

Kind = Literal["grade", "skip", "ruling", "import"]
Pair = tuple[str, str]
"""A topic's key and a document's."""

_JUDGMENTS = tables.judgments.c
_DOCUMENTS_AT_ONCE = 500


class Entry(NamedTuple):
    topic: str
    document: str
    kind: Kind
    grade: int | None
    """None takes an earlier grade back."""
    user_id: int | None = None
    source: str = ""
    """Who made an imported judgment."""
    note: str = ""
    text_version: str = ""
    request: str | None = None


class Standing(NamedTuple):
    grade: int
    source: str
    note: str


@dataclass(frozen=True)
class Record:
    at: datetime.datetime
    judge: str
    kind: Kind
    topic: str
    document: str
    grade: int | None
    note: str
    text_version: str
    text_changed: bool
    """Whether the document has been replaced by another text, or deleted, since."""


def record(connection: sa.Connection, study: Study, entries: Iterable[Entry]) -> None:
    moment = now()
    study.insert(connection, tables.judgments, (one._asdict() | {"created_at": moment} for one in entries))


def was_applied(connection: sa.Connection, study: Study, entry: Entry) -> bool:
    """A request that was sent again, and comes late, must not undo what was saved after it."""
    same = study.select(tables.judgments, "id", user_id=entry.user_id, request=entry.request)
    return entry.request is not None and connection.scalar(same) is not None


def standing_grades(connection: sa.Connection, study: Study, kind: Kind) -> dict[Pair, Standing]:
    """The newest ruling, or the newest imported grade, of each pair that has one."""
    return dict(grades_of_sources(connection, study, kind))


def grades_of_sources(connection: sa.Connection, study: Study, kind: Kind) -> list[tuple[Pair, Standing]]:
    """Each source's last word on each pair, oldest first. A source takes back only its own grades."""
    query = study.select(tables.judgments, "topic document grade source note", kind=kind)
    last: dict[tuple[Pair, str], Standing] = {}
    for topic, document, grade, source, note in connection.execute(query.order_by(_JUDGMENTS.id)):
        last.pop(key := ((topic, document), source), None)
        if grade is not None:
            last[key] = Standing(grade, source, note)
    return [(pair, standing) for (pair, _), standing in last.items()]


def read_history(study: Study) -> list[Record]:
    judge = sa.func.coalesce(tables.users.c.name, _JUDGMENTS.source).label("judge")
    columns = (_JUDGMENTS[name] for name in ("kind", "topic", "document", "grade", "note", "text_version"))
    query = sa.select(_JUDGMENTS.created_at.label("at"), judge, *columns).outerjoin_from(
        tables.judgments, tables.users
    )
    rows = study.rows(query.where(study.own(tables.judgments)).order_by(_JUDGMENTS.id))
    keys = list({row.document for row in rows if row.text_version})
    versions: dict[str, str] = {}
    for start in range(0, len(keys), _DOCUMENTS_AT_ONCE):
        documents = study.documents(keys[start : start + _DOCUMENTS_AT_ONCE])
        versions |= {key: text_version(document) for key, document in documents.items()}
    return [
        Record(**row._asdict(), text_changed=row.text_version not in ("", versions.get(row.document)))
        for row in rows
    ]


def format_history(study: Study) -> str:
    rows = ([one.at.isoformat(timespec="seconds"), *astuple(one)[1:]] for one in read_history(study))
    return csv_of([[one.name for one in fields(Record)], *rows])
