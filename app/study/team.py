"""A study's assessors, and which topics each has."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from app.accounts.users import User, find_user
from app.errors import InputError, NotFoundError, check_range
from app.evaluation.scoring import in_order
from app.store import tables
from app.store.database import Database
from app.study.study import Study
from app.study.tasks import Tally, deal, left_out, tallies
from app.study.topics import topic_keys

_ASSESSORS = tables.assessors.c


@dataclass(frozen=True)
class Assessor:
    name: str
    left_out: bool
    disabled: bool
    topics: list[str]
    progress: Tally


@dataclass(frozen=True)
class Moved:
    topics: int
    kept: list[str]
    """Topics that stayed, since everybody who could take them has them already."""


def list_assessors(study: Study) -> list[Assessor]:
    progress, topics = tallies(study, "user_id"), defaultdict(list)
    for user, topic in study.rows(study.select(tables.assignments, "user_id topic")):
        topics[user].append(topic)
    query = study.select(tables.assessors, "user_id left_out").join(tables.users)
    rows = study.rows(
        query.add_columns(tables.users.c.name, tables.users.c.disabled).order_by(tables.users.c.key)
    )
    return [Assessor(name, out, off, in_order(topics[user]), progress[user]) for user, out, name, off in rows]


def collections_of(database: Database, user: User) -> set[int]:
    """The ids of those that a user is an assessor of."""
    query = sa.select(_ASSESSORS.collection_id).where(_ASSESSORS.user_id == user.id, ~_ASSESSORS.left_out)
    with database.read() as connection:
        return set(connection.scalars(query))


def assign(
    study: Study, names: Sequence[str], overlap: int = 1, share: int = 100, topics: Sequence[str] = ()
) -> int:
    """Give each topic `overlap` assessors, or only `share` percent of the topics and the rest one.

    Nobody loses a topic, and whoever is left out or disabled is not counted. Returns how many were given out.
    """
    if not names:
        raise InputError("choose at least one assessor")
    check_range("share", share, 0, 100)
    if not (keys := topic_keys(study, topics)):
        raise InputError("add the topics first")
    users = _available(study, names)
    board = _Board(study)
    check_range("overlap", overlap, 1, len({*users, *(user for key in keys for user in board.working(key))}))
    _enlist(study, users)
    # Evenly spaced through the list, since neighbouring topics are often alike.
    shared = {
        key for at, key in enumerate(keys) if math.ceil((at + 1) * share / 100) > math.ceil(at * share / 100)
    }
    given = 0
    for key in sorted(keys, key=lambda key: (key not in shared, -board.sizes[key])):
        before = len(board.holders[key])
        while len(board.working(key)) < (overlap if key in shared else 1) and board.give(key, users):
            given += 1
        if len(board.holders[key]) > before:
            board.store(key)
    return given


def reassign(study: Study, name: str, to: Sequence[str], topics: Sequence[str] = ()) -> Moved:
    """Hand an assessor's topics to others, or to nobody. What is judged stays, and is not asked again."""
    leaving = _member(study, name)
    users = [user for user in _available(study, to) if user != leaving.id]
    if to and not users:
        raise InputError("choose at least one assessor")
    _enlist(study, users)
    board, moved, kept = _Board(study), 0, []
    for key in topic_keys(study, topics):
        if leaving.id not in board.holders[key]:
            continue
        if users and not board.give(key, users):
            kept.append(key)
            continue
        board.holders[key].remove(leaving.id)
        board.store(key)
        moved += 1
    return Moved(moved, kept)


def leave_out(study: Study, name: str, is_out: bool = True) -> None:
    """Their grades stay on record, and count for nothing until they are brought back."""
    user = _member(study, name)
    with study.write() as connection:
        own = study.own(tables.assessors, user_id=user.id)
        connection.execute(tables.assessors.update().where(own).values(left_out=is_out))
    for key in topic_keys(study, ()):
        with study.write() as connection:
            deal(connection, study, key)


class _Board:
    """Who has which topic, while that is being changed."""

    def __init__(self, study: Study) -> None:
        self._study = study
        pooled = study.select(tables.pool, "topic").add_columns(sa.func.count()).group_by(tables.pool.c.topic)
        self.sizes = Counter[str](dict(study.rows(pooled)))
        self.holders: dict[str, list[int]] = defaultdict(list)
        self._loads, self._together = Counter[int](), Counter[frozenset[int]]()
        for topic, user in study.rows(study.select(tables.assignments, "topic user_id")):
            self._seat(topic, user)
        idle = _ASSESSORS.left_out | tables.users.c.disabled
        query = study.select(tables.assessors, "user_id").join(tables.users).where(idle)
        self._idle = {user for (user,) in study.rows(query)}

    def working(self, topic: str) -> list[int]:
        return [user for user in self.holders[topic] if user not in self._idle]

    def give(self, topic: str, users: Sequence[int]) -> bool:
        """To whoever has the least work, and then has shared the fewest topics with its other assessors."""

        def burden(user: int) -> tuple[int, int]:
            return self._loads[user], sum(
                self._together[frozenset([user, other])] for other in self.holders[topic]
            )

        if free := [user for user in users if user not in self.holders[topic]]:
            self._seat(topic, min(free, key=burden))
        return bool(free)

    def store(self, topic: str) -> None:
        study = self._study
        with study.write() as connection:
            connection.execute(tables.assignments.delete().where(study.own(tables.assignments, topic=topic)))
            study.insert(
                connection,
                tables.assignments,
                ({"topic": topic, "user_id": one} for one in self.holders[topic]),
            )
            deal(connection, study, topic)

    def _seat(self, topic: str, user: int) -> None:
        self._together.update(frozenset([user, other]) for other in self.holders[topic])
        self._loads[user] += self.sizes[topic] + 1
        self.holders[topic].append(user)


def _member(study: Study, name: str) -> User:
    user = find_user(study.database, name)
    if not study.rows(study.select(tables.assessors, "user_id", user_id=user.id)):
        raise NotFoundError("{name} is not an assessor of this study", name=user.name)
    return user


def _available(study: Study, names: Sequence[str]) -> list[int]:
    users = list(dict.fromkeys(find_user(study.database, name) for name in names))
    with study.database.read() as connection:
        excluded = left_out(connection, study)
    for user in users:
        if user.disabled or user.id in excluded:
            raise InputError("{name} is disabled or left out", name=user.name)
    return [user.id for user in users]


def _enlist(study: Study, users: Sequence[int]) -> None:
    with study.write() as connection:
        new = set(users) - set(connection.scalars(study.select(tables.assessors, "user_id")))
        study.insert(connection, tables.assessors, ({"user_id": user, "left_out": False} for user in new))
