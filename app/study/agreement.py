"""How far assessors agree, and the differences that an admin settles."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from app.accounts.users import User, list_users
from app.errors import InputError, NotFoundError, check_range
from app.store import tables
from app.study.history import record, standing_grades, was_applied
from app.study.judging import Verdict
from app.study.qrels import assessors_grades
from app.study.settings import read_settings
from app.study.study import Study
from app.study.topics import topic_keys

_WIDE_DIFFERENCE = 2


@dataclass(frozen=True)
class Agreement:
    first: str
    second: str
    documents: int
    agreement: float
    """The share of those that got the same grade from both."""
    kappa: float | None
    """Cohen's. It is undefined where both always gave one and the same grade."""
    weighted_kappa: float | None
    """With linear weights, so that neighbouring grades partly agree."""


@dataclass(frozen=True)
class Opinion:
    assessor: str
    grade: int
    note: str


@dataclass(frozen=True)
class Dispute:
    topic: str
    document: str
    opinions: list[Opinion]
    ruling: int | None
    note: str


def pairwise_agreement(study: Study) -> list[Agreement]:
    """Assessors who are left out are listed too, since this is where an admin decides that."""
    names, size = _names(study), read_settings(study).top_grade + 1
    counts: dict[tuple[str, str], np.ndarray] = defaultdict(lambda: np.zeros((size, size)))
    with study.database.read() as connection:
        for grades in assessors_grades(connection, study, everyone=True).values():
            given = sorted((names[user], grade) for user, grade in grades.items())
            for (first, row), (second, column) in combinations(given, 2):
                counts[first, second][row, column] += 1
    distances = np.abs(np.subtract.outer(np.arange(size), np.arange(size)))
    return [
        Agreement(
            *pair,
            int(table.sum()),
            float(table.trace() / table.sum()),
            _kappa(table, distances > 0),
            _kappa(table, distances),
        )
        for pair, table in sorted(counts.items())
    ]


def list_disputes(study: Study) -> list[Dispute]:
    """Differences of two grades or more, every binary one, and all that has been ruled on."""
    names, least = _names(study), min(_WIDE_DIFFERENCE, read_settings(study).top_grade)
    with study.database.read() as connection:
        grades, rulings = assessors_grades(connection, study), standing_grades(connection, study, "ruling")
    noted = study.select(tables.tasks, "topic document user_id note", state="done").where(
        tables.tasks.c.note != ""
    )
    notes = {(topic, document, user): note for topic, document, user, note in study.rows(noted)}
    disputes = defaultdict(list)
    for pair in sorted(grades.keys() | rulings.keys()):
        given = grades.get(pair, {})
        if (ruling := rulings.get(pair)) or max(given.values()) - min(given.values()) >= least:
            opinions = [
                Opinion(names[user], given[user], notes.get((*pair, user), "")) for user in sorted(given)
            ]
            disputes[pair[0]].append(
                Dispute(*pair, opinions, *((ruling.grade, ruling.note) if ruling else (None, "")))
            )
    return [dispute for topic in topic_keys(study, ()) for dispute in disputes[topic]]


def rule(study: Study, admin: User, verdict: Verdict) -> None:
    """Set the grade that counts, whatever the assessors gave. Without a grade, take the ruling back."""
    if verdict.skip:
        raise InputError("a ruling cannot be a skip")
    entry = verdict.entry(study, admin)._replace(kind="ruling")
    check_range("grade", entry.grade or 0, 0, read_settings(study).top_grade)
    pair = {"topic": entry.topic, "document": entry.document}
    newest = study.select(tables.judgments, "grade note", kind="ruling", **pair).order_by(
        tables.judgments.c.id.desc()
    )
    with study.write() as connection:
        if not connection.scalar(study.select(tables.pool, "topic", **pair)):
            raise NotFoundError("this document is not in the topic's pool")
        if connection.execute(newest).first() != (entry.grade, entry.note) and not was_applied(
            connection, study, entry
        ):
            record(connection, study, [entry])


def _kappa(counts: np.ndarray, disagreement: np.ndarray) -> float | None:
    """One less the observed disagreement over that which chance would give."""
    expected = (np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum() * disagreement).sum()
    return float(1 - (counts * disagreement).sum() / expected) if expected else None


def _names(study: Study) -> dict[int, str]:
    return {user.id: user.name for user in list_users(study.database)}
