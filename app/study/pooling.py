"""The pool: the documents to judge for each topic, which are the best hits of any chosen system."""

import datetime
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import partial

from app.errors import InputError, check_range
from app.evaluation.systems import Selection, System, list_systems
from app.progress import Progress, silent
from app.store import tables
from app.store.columns import now
from app.study.qrels import combined_qrels
from app.study.settings import MAX_POOL_DEPTH, read_settings
from app.study.study import Study
from app.study.tasks import deal
from app.study.topics import list_topics
from app.study.uploaded_runs import check_runs, packed_run


@dataclass(frozen=True)
class PoolPlan(Selection):
    depth: int | None = None


@dataclass(frozen=True)
class PoolCount:
    """Counts are of pairs of a topic and a document."""

    plan: PoolPlan
    systems: dict[str, int]
    """How many of the new documents each system found."""
    topics: int
    topics_without_hits: list[str]
    found: int
    missing: int
    """Named by an uploaded run, but not in the collection, and so left out."""
    new: int
    """Neither pooled nor judged before."""
    judgments: int
    """What the new ones take from their topics' assessors. A topic without any is counted as having one."""
    added: bool


@dataclass(frozen=True)
class Round:
    systems: list[str]
    depth: int
    added: int
    created_at: datetime.datetime


def check_plan(study: Study, plan: PoolPlan) -> tuple[PoolPlan, list[System], int]:
    """The plan as the study's settings complete it, its systems and its depth."""
    settings = read_settings(study)
    depth = settings.pool_depth if plan.depth is None else plan.depth
    check_range("depth", depth, 1, MAX_POOL_DEPTH)
    if not list_topics(study):
        raise InputError("add the topics first")
    check_runs(study, plan.runs)
    plan = replace(settings.complete(study, plan), depth=depth)
    return plan, list_systems(study.snapshot, plan), depth


def pool(study: Study, plan: PoolPlan, add: bool, progress: Progress = silent) -> PoolCount:
    """Count what a plan would add, and with `add` do it. If interrupted, it can be done again."""
    plan, systems, depth = check_plan(study, plan)
    topics = list_topics(study)
    finders: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for place, system in enumerate(systems):
        rankings = system.rankings(study.snapshot, partial(packed_run, study), topics, depth)
        for done, (topic, ranking) in enumerate(rankings, place * len(topics) + 1):
            found = finders[topic]
            for document in ranking.ids:
                found[document].append(system.name)
            progress("Searching", done, len(systems) * len(topics))
    known = {tuple(row) for row in study.rows(study.select(tables.pool, "topic document"))}
    known |= {(topic, document) for topic, grades in combined_qrels(study).items() for document in grades}
    unknown = [(topic, one) for topic, found in finders.items() for one in found if (topic, one) not in known]
    new = [(topic, document) for topic, document in unknown if study.number(document) is not None]
    assessors = Counter(topic for (topic,) in study.rows(study.select(tables.assignments, "topic")))
    by_system = Counter(name for topic, document in new for name in finders[topic][document])
    if add:
        _add(study, new, progress)
        with study.write() as connection:
            done_round = Round([system.name for system in systems], depth, len(new), now())
            study.insert(connection, tables.pool_rounds, [vars(done_round)])
    return PoolCount(
        plan=plan,
        systems={system.name: by_system[system.name] for system in systems},
        topics=len(topics),
        topics_without_hits=[topic for topic, found in finders.items() if not found],
        found=sum(map(len, finders.values())),
        missing=len(unknown) - len(new),
        new=len(new),
        judgments=sum(assessors[topic] or 1 for topic, _ in new),
        added=add,
    )


def list_rounds(study: Study) -> list[Round]:
    query = study.select(tables.pool_rounds, "systems depth added created_at")
    return [Round(*row) for row in study.rows(query.order_by(tables.pool_rounds.c.id))]


def _add(study: Study, pairs: list[tuple[str, str]], progress: Progress) -> None:
    documents = defaultdict(set)
    for topic, document in pairs:
        documents[topic].add(document)
    for done, (topic, new) in enumerate(documents.items(), 1):
        with study.write() as connection:
            new -= set(connection.scalars(study.select(tables.pool, "document", topic=topic)))
            study.insert(connection, tables.pool, ({"topic": topic, "document": one} for one in new))
            deal(connection, study, topic)
        progress("Adding to the pool", done, len(documents))
