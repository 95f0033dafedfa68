"""One assessor's work: what comes next, saving a verdict, and going back over earlier ones."""

import datetime
import re
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from app.accounts.users import User
from app.errors import InputError, NotFoundError, check_length, check_range
from app.formats.rankings import document_key
from app.formats.topics import topic_key
from app.store import tables
from app.store.columns import now
from app.study.cards import Card, make_cards
from app.study.history import Entry, Kind, Pair, record, was_applied
from app.study.settings import settings_in
from app.study.study import Study, text_version
from app.study.tasks import State, Tally, tallies
from app.study.topics import list_topics

LONGEST_NOTE = 2000
MAX_TASKS_AT_ONCE = 50

_TASKS = tables.tasks.c
_TASK_COLUMNS = "topic document state grade note text_version changed_at"
_LONGEST_REQUEST = 100


@dataclass(frozen=True)
class Verdict:
    """With neither a grade nor `skip`, it takes the earlier one back, and the document comes again."""

    topic: str
    document: str
    grade: int | None = None
    skip: bool = False
    note: str = ""
    text_version: str | None = None
    """That of the text which was shown; by default the present one."""
    request: str | None = None
    """Any key of the client's. A verdict whose key has been seen is not applied again."""

    @property
    def pair(self) -> Pair:
        return topic_key(self.topic), document_key(self.document)

    def entry(self, study: Study, user: User) -> Entry:
        if self.skip and self.grade is not None:
            raise InputError("give a grade or skip, not both")
        check_length(self.note, LONGEST_NOTE)
        check_length(self.request or "", _LONGEST_REQUEST)
        topic, key = self.pair
        version = self.text_version or "".join(map(text_version, study.documents([key]).values()))
        if not re.fullmatch("([0-9a-f]{16})?", version):
            raise InputError("the text_version is not one that came with a document")
        kind: Kind = "skip" if self.skip else "grade"
        return Entry(
            topic, key, kind, self.grade, user.id, "", self.note.strip(), version, self.request or None
        )


@dataclass(frozen=True)
class Task:
    card: Card
    state: State
    grade: int | None
    note: str
    text_changed: bool


@dataclass(frozen=True)
class OwnJudgment:
    topic: str
    topic_title: str
    document: str
    title: str | None
    """None if the collection no longer has the document."""
    grade: int | None
    """None if it was skipped."""
    note: str
    at: datetime.datetime
    text_changed: bool


def progress(study: Study, user: User) -> Tally:
    return tallies(study, "user_id", user_id=user.id)[user.id]


def next_tasks(study: Study, user: User, count: int) -> list[Task]:
    """A task whose document has left the collection is withdrawn on the way."""
    query = _select(study, user, state="open").order_by(_TASKS.position).limit(count)
    while True:
        rows = {(row.topic, row.document): row for row in study.rows(query)}
        cards = make_cards(study, list(rows))
        if len(cards) == len(rows):
            return [_task(cards[pair], row) for pair, row in rows.items()]
        with study.write() as connection:
            for topic, document in rows.keys() - cards.keys():
                gone = study.own(tables.tasks, user_id=user.id, topic=topic, document=document, state="open")
                connection.execute(tables.tasks.update().where(gone).values(state="withdrawn"))


def find_task(study: Study, user: User, topic: str, document: str) -> Task:
    pair = topic, document = Verdict(topic, document).pair
    for row in study.rows(_select(study, user, topic=topic, document=document)):
        if card := make_cards(study, [pair]).get(pair):
            return _task(card, row)
    raise NotFoundError("this document is not among yours to judge")


def save(study: Study, user: User, verdict: Verdict) -> None:
    """It is durable on return. The same verdict twice counts once."""
    topic, document = verdict.pair
    own = study.own(tables.tasks, user_id=user.id, topic=topic, document=document)
    state = "skipped" if verdict.skip else "open" if verdict.grade is None else "done"
    entry = verdict.entry(study, user)
    after = {"state": state, "grade": entry.grade, "note": entry.note, "text_version": entry.text_version}
    with study.write() as connection:
        check_range("grade", entry.grade or 0, 0, settings_in(connection, study).top_grade)
        before = connection.execute(sa.select(*(_TASKS[name] for name in after)).where(own)).first()
        if before is None:
            raise NotFoundError("this document is not among yours to judge")
        if before._asdict() != after and not was_applied(connection, study, entry):
            connection.execute(tables.tasks.update().where(own).values(**after, changed_at=now()))
            record(connection, study, [entry])


def own_judgments(
    study: Study, user: User, offset: int, limit: int, only_skipped: bool = False
) -> list[OwnJudgment]:
    """The newest first."""
    states = ["skipped"] if only_skipped else ["done", "skipped"]
    query = (
        _select(study, user)
        .where(_TASKS.state.in_(states))
        .order_by(_TASKS.changed_at.desc(), _TASKS.position)
    )
    rows = study.rows(query.offset(min(offset, 2**31)).limit(limit))
    topics = {topic_key(topic.id): topic for out in (False, True) for topic in list_topics(study, out)}
    documents = study.documents(row.document for row in rows)
    return [
        OwnJudgment(
            topic=topics[row.topic].id,
            topic_title=topics[row.topic].heading,
            document=row.document,
            title=document.heading if (document := documents.get(row.document)) else None,
            grade=row.grade,
            note=row.note,
            at=row.changed_at,
            text_changed=document is None or text_version(document) != row.text_version,
        )
        for row in rows
    ]


def last_verdict(study: Study, user: User) -> Verdict | None:
    """The one that an undo would take back."""
    finished = _select(study, user).where(_TASKS.state.in_(["done", "skipped"]))
    for row in study.rows(finished.order_by(_TASKS.changed_at.desc()).limit(1)):
        return Verdict(row.topic, row.document, row.grade, row.state == "skipped", row.note)
    return None


def reopen_skipped(study: Study, user: User) -> None:
    with study.write() as connection:
        skipped = study.own(tables.tasks, user_id=user.id, state="skipped")
        connection.execute(tables.tasks.update().where(skipped).values(state="open"))


def _select(study: Study, user: User, **values: object) -> sa.Select[*tuple[Any, ...]]:
    return study.select(tables.tasks, _TASK_COLUMNS, user_id=user.id, **values)


def _task(card: Card, row: Any) -> Task:
    changed = row.state == "done" and row.text_version != card.text_version
    return Task(card, row.state, row.grade, row.note, changed)
