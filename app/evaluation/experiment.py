"""The experiment: the same topics under each system, scored against the same judgments."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from app.errors import InputError, check_range
from app.evaluation.measures import JudgedRanking, Measure, find_measures, judged_share, precision_curve
from app.evaluation.runs import DEFAULT_DEPTH, pack_rankings
from app.evaluation.scoring import check_topics_agree, in_order, judged_topics
from app.evaluation.systems import Selection, System, UploadedRuns, list_systems
from app.formats.rankings import Qrels, document_keys
from app.formats.topics import Topic, topic_key
from app.index.snapshot import Snapshot
from app.progress import Progress, silent
from app.search.ranking import MAX_DEPTH
from app.search.searcher import Ranking

MAX_HITS = 200_000_000
"""Systems × topics × depth."""
JUDGED_DEPTH = 10

Scale = Literal["liberal", "stringent"]


@dataclass(frozen=True)
class Design(Selection):
    measures: list[str] = field(default_factory=list)
    depth: int = DEFAULT_DEPTH
    level: int = 1
    """The lowest grade that is relevant on the liberal scale. On the stringent one, only the top grade is."""

    def find_measures(self) -> dict[str, Measure]:
        usual = f"P_10 P_20 map ndcg_cut_10 recip_rank recall_{self.depth} bpref gap judged_{JUDGED_DEPTH}"
        return find_measures(self.measures) or find_measures(usual.split())

    def levels(self, top_grade: int) -> dict[Scale, int]:
        """The lowest relevant grade on each scale."""
        levels: dict[Scale, int] = {"liberal": self.level}
        if top_grade > self.level:
            levels["stringent"] = top_grade
        return levels


@dataclass(frozen=True)
class Material:
    topics: Sequence[Topic]
    qrels: Qrels
    top_grade: int
    uploaded: UploadedRuns


@dataclass(frozen=True)
class Scores:
    """One system on one scale."""

    per_topic: dict[str, list[float]]
    curve: list[float]


@dataclass(frozen=True)
class SystemResults:
    system: System
    scores: dict[Scale, Scores]
    hits: list[int] | None
    """For each topic. An uploaded run does not say how many hits there were."""
    judged: float


@dataclass(frozen=True)
class Results:
    topics: list[Topic]
    qrels: Qrels
    levels: dict[Scale, int]
    systems: list[SystemResults]
    unjudged_topics: list[str]
    """Left out, having no judgments."""
    absent_topics: list[str]
    """Judged, but not among the topics, and so left out."""
    absent_relevant_documents: int
    """Judged relevant, but not in the collection. They count as not found."""


def check_design(snapshot: Snapshot, design: Design, topics: int) -> list[System]:
    check_range("depth", design.depth, 1, MAX_DEPTH)
    check_range("level", design.level, 1, 100)
    design.find_measures()
    systems = list_systems(snapshot, design)
    if len(systems) * topics * min(design.depth, snapshot.live_count) > MAX_HITS:
        raise InputError(
            "systems × topics × depth may be {most} at most; lower the depth", most=f"{MAX_HITS:,}"
        )
    return systems


def match_topics(material: Material) -> tuple[list[Topic], Qrels]:
    """The topics that are judged, and their judgments in the same order."""
    by_key, judged = {topic_key(topic.id): topic for topic in material.topics}, judged_topics(material.qrels)
    check_topics_agree(by_key, judged)
    qrels = {key: material.qrels[key] for key in judged if key in by_key}
    return [by_key[key] for key in qrels], qrels


def run_experiment(
    snapshot: Snapshot, material: Material, design: Design, progress: Progress = silent
) -> tuple[Results, dict[str, bytes]]:
    """The results, and each system's packed rankings."""
    topics, qrels = match_topics(material)
    check_range("level", design.level, 1, max(material.top_grade, 1))
    systems, measures = check_design(snapshot, design, len(topics)), design.find_measures()
    absent_relevant = _count_absent_relevant(snapshot, qrels, design.level)
    levels = design.levels(material.top_grade)
    scored: list[SystemResults] = []
    runs = {}
    for system in systems:
        rankings: dict[str, Ranking] = {}
        for key, ranking in system.rankings(snapshot, material.uploaded, topics, design.depth):
            progress("Searching", len(scored) * len(topics) + len(rankings), len(systems) * len(topics))
            rankings[key] = ranking
        scored.append(_score(system, rankings, qrels, levels, measures))
        runs[system.name] = pack_rankings(rankings)
    progress("Searching", 1, 1)
    unjudged = in_order({topic_key(topic.id) for topic in material.topics} - qrels.keys())
    absent = in_order(judged_topics(material.qrels) - qrels.keys())
    return Results(topics, qrels, levels, scored, unjudged, absent, absent_relevant), runs


def _score(
    system: System,
    rankings: Mapping[str, Ranking],
    qrels: Qrels,
    levels: Mapping[Scale, int],
    measures: Mapping[str, Measure],
) -> SystemResults:
    scores = {}
    for scale, level in levels.items():
        judged = [JudgedRanking(ranking.ids, qrels[key], level) for key, ranking in rankings.items()]
        per_topic = {name: [*map(measure.compute, judged)] for name, measure in measures.items()}
        scores[scale] = Scores(per_topic, np.mean([*map(precision_curve, judged)], axis=0).tolist())
    hits = [ranking.total for ranking in rankings.values()] if system.normalizer else None
    return SystemResults(
        system, scores, hits, float(np.mean([judged_share(one, JUDGED_DEPTH) for one in judged]))
    )


def _count_absent_relevant(snapshot: Snapshot, qrels: Qrels, level: int) -> int:
    documents = set(document_keys([snapshot.ids[number] for number in snapshot.by_id.tolist()]))
    judged = [(document, grade) for grades in qrels.values() for document, grade in grades.items()]
    if not any(document in documents for document, _ in judged):
        raise InputError(f"none of the judged documents, such as {judged[0][0]!r}, is in the collection")
    return len({document for document, grade in judged if grade >= level and document not in documents})
