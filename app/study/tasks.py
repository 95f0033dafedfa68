"""Tasks: one pooled document for one assessor. They follow from the pool and the assignments."""

import hashlib
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Literal

import sqlalchemy as sa

from app.store import tables
from app.study.settings import settings_in
from app.study.study import Study

State = Literal["open", "skipped", "done", "withdrawn"]
"""A withdrawn task is no longer asked for. It stays, so that a grade that is already on its way is kept."""

_TASKS = tables.tasks.c


@dataclass(frozen=True)
class Tally:
    done: int = 0
    skipped: int = 0
    open: int = 0
    total: int = 0


def tallies(study: Study, by: str, **values: object) -> defaultdict[object, Tally]:
    """How far the tasks that have these values have come, for each value of the column `by`."""
    query = study.select(tables.tasks, f"{by} state", **values).add_columns(sa.func.count())
    counts: dict[object, Counter[str]] = defaultdict(Counter)
    for key, state, count in study.rows(
        query.where(_TASKS.state != "withdrawn").group_by(_TASKS[by], _TASKS.state)
    ):
        counts[key].update({state: count, "total": count})
    return defaultdict(Tally, {key: Tally(**found) for key, found in counts.items()})


def left_out(connection: sa.Connection, study: Study) -> set[int]:
    return set(connection.scalars(study.select(tables.assessors, "user_id", left_out=True)))


def deal(connection: sa.Connection, study: Study, topic: str) -> None:
    """Bring a topic's tasks in line, after any change to its pool or its assessors.

    Each pooled document needs as many grades as the topic has assessors. Grades that others gave before
    count, so whoever takes a topic over gets only what is left of it.
    """
    excluded = left_out(connection, study)
    assigned = sorted(connection.scalars(study.select(tables.assignments, "user_id", topic=topic)))
    is_withdrawn = connection.scalar(study.select(tables.topics, "withdrawn", key=topic))
    working = [] if is_withdrawn else [user for user in assigned if user not in excluded]
    states: dict[str, dict[int, State]] = defaultdict(dict)
    for document, user, state in connection.execute(
        study.select(tables.tasks, "document user_id state", topic=topic)
    ):
        states[document][user] = state
    new, changed = [], []
    for document in connection.scalars(study.select(tables.pool, "document", topic=topic)).all():
        had = states[document]
        needed = len(assigned) - sum(state == "done" and user not in excluded for user, state in had.items())
        free = [user for user in working if had.get(user) != "done"]
        chosen = sorted(free, key=lambda user: had.get(user) not in ("open", "skipped"))[: max(needed, 0)]
        new += [(user, document) for user in chosen if user not in had]
        for user, state in had.items():
            if state != "done" and (user in chosen) == (state == "withdrawn"):
                changed.append(
                    {"user": user, "key": document, "to": "open" if user in chosen else "withdrawn"}
                )
    seed = settings_in(connection, study).seed
    blank = {"topic": topic, "state": "open", "note": "", "text_version": ""}
    rows = (
        blank | {"user_id": user, "document": document, "position": _position(seed, topic, user, document)}
        for user, document in new
    )
    study.insert(connection, tables.tasks, rows)
    if changed:
        one = study.own(tables.tasks, topic=topic, user_id=sa.bindparam("user"), document=sa.bindparam("key"))
        connection.execute(tables.tasks.update().where(one).values(state=sa.bindparam("to")), changed)


def _position(seed: int, topic: str, user: int, document: str) -> int:
    """Topic by topic, and within one in the assessor's own random order, which hides the ranks."""

    def draw(*parts: object) -> int:
        return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:4]) >> 1

    return draw(seed, topic) << 31 | draw(seed, topic, user, document)
