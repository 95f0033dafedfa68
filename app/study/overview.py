"""Where a study stands."""

from collections import defaultdict
from dataclasses import dataclass

import sqlalchemy as sa

from app.formats.topics import Topic, topic_key
from app.store import tables
from app.study.agreement import list_disputes
from app.study.qrels import combined_qrels, imported_sources
from app.study.settings import StudySettings, read_settings
from app.study.study import Study
from app.study.team import list_assessors
from app.study.topics import list_topics


@dataclass(frozen=True)
class TopicStatus:
    topic: Topic
    assessors: list[str]
    """Those who can work on it: neither left out nor disabled."""
    pooled: int
    unjudged: int
    """Of those that are pooled."""
    judged: int
    relevant: int


@dataclass(frozen=True)
class StudyStatus:
    settings: StudySettings
    topics: int
    unassigned_topics: int
    """Those with documents to judge, and nobody to do it."""
    pooled: int
    unjudged: int
    judged: int
    assessors: int
    unfinished_tasks: int
    unsettled_disputes: int
    imported: dict[str, int]


def topic_statuses(study: Study) -> list[TopicStatus]:
    qrels, pooled, assessors = combined_qrels(study), defaultdict(set), defaultdict(list)
    for topic, document in study.rows(study.select(tables.pool, "topic document")):
        pooled[topic].add(document)
    for assessor in list_assessors(study):
        for key in [] if assessor.left_out or assessor.disabled else assessor.topics:
            assessors[key].append(assessor.name)
    statuses = []
    for topic in list_topics(study):
        grades = qrels.get(key := topic_key(topic.id), {})
        unjudged, relevant = len(pooled[key] - grades.keys()), sum(grade > 0 for grade in grades.values())
        statuses.append(TopicStatus(topic, assessors[key], len(pooled[key]), unjudged, len(grades), relevant))
    return statuses


def study_status(study: Study) -> StudyStatus:
    topics, assessors = topic_statuses(study), [one for one in list_assessors(study) if not one.left_out]
    return StudyStatus(
        settings=read_settings(study),
        topics=len(topics),
        unassigned_topics=sum(bool(one.unjudged) and not one.assessors for one in topics),
        pooled=sum(one.pooled for one in topics),
        unjudged=sum(one.unjudged for one in topics),
        judged=sum(one.judged for one in topics),
        assessors=len(assessors),
        unfinished_tasks=sum(one.progress.total - one.progress.done for one in assessors),
        unsettled_disputes=sum(dispute.ruling is None for dispute in list_disputes(study)),
        imported=imported_sources(study),
    )


def count_judgments(study: Study) -> int:
    """All that would be lost with the collection, including those that do not count at present."""
    graded = study.select(tables.judgments, "topic document user_id kind").where(
        tables.judgments.c.grade.is_not(None)
    )
    return int(study.rows(sa.select(sa.func.count()).select_from(graded.distinct().subquery()))[0][0])
