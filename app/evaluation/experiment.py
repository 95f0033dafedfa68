"""The experiment: the same topics under each normalizer and ranker."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from app.errors import InputError
from app.evaluation.measures import DEFAULT_MEASURES, find_measures
from app.evaluation.runs import DEFAULT_DEPTH, TopicFields, rank_topics
from app.evaluation.scoring import check_topics_agree, evaluate, in_order, judged_topics
from app.formats.rankings import Qrels, document_key
from app.formats.topics import Topic, topic_key
from app.index.snapshot import Snapshot
from app.progress import Progress, silent
from app.search.rankers import RANKERS
from app.search.searcher import Searcher, SearchOptions


@dataclass(frozen=True)
class Design:
    """What to compare. No normalizers, or no rankers, means all."""

    normalizers: Sequence[str] = ()
    rankers: Sequence[str] = ()
    measures: Sequence[str] = DEFAULT_MEASURES
    options: SearchOptions = field(default_factory=SearchOptions)
    fields: TopicFields = TopicFields.TITLE
    depth: int = DEFAULT_DEPTH
    level: int = 1


@dataclass(frozen=True)
class Row:
    normalizer: str
    ranker: str
    measures: dict[str, float]
    mean_hits: float


@dataclass(frozen=True)
class Report:
    collection: str
    topics: int
    rows: list[Row]
    unjudged_topics: list[str]
    """Left out, having no judgments."""
    absent_topics: list[str]
    """Judged, but not among the topics, and so left out."""
    absent_relevant_documents: int
    """Judged relevant, but not in the collection. They count as not found."""


def run_experiment(
    snapshot: Snapshot, topics: Sequence[Topic], qrels: Qrels, design: Design, progress: Progress = silent
) -> Report:
    measures = find_measures(design.measures)
    systems = product(
        design.normalizers or snapshot.collection.manifest.normalizers, design.rankers or RANKERS
    )
    searchers = [
        Searcher(snapshot, replace(design.options, normalizer=n, ranker=r)) for n, r in dict.fromkeys(systems)
    ]
    by_key, judged = {topic_key(topic.id): topic for topic in topics}, judged_topics(qrels)
    check_topics_agree(by_key, judged)
    used = {key: qrels[key] for key in judged if key in by_key}
    key_of_id = {
        snapshot.ids[number]: document_key(snapshot.ids[number]) for number in snapshot.by_id.tolist()
    }
    absent_relevant = _count_absent_relevant(used, set(key_of_id.values()), design.level)
    rows: list[Row] = []
    for searcher in searchers:
        run, hits = {}, 0
        for topic, ranking in rank_topics(
            searcher, [by_key[key] for key in used], design.fields, design.depth
        ):
            run[topic_key(topic.id)] = [key_of_id[one] for one in ranking.ids]
            hits += ranking.total
            progress("Searching", len(rows) * len(used) + len(run), len(searchers) * len(used))
        overall = evaluate(used, run, measures, design.level).overall
        rows.append(Row(searcher.normalizer.name, searcher.ranker.name, overall, hits / len(used)))
    unjudged, absent = in_order(by_key.keys() - used.keys()), in_order(judged - used.keys())
    return Report(snapshot.collection.name, len(used), rows, unjudged, absent, absent_relevant)


def _count_absent_relevant(qrels: Qrels, documents: set[str], level: int) -> int:
    judged = [(document, grade) for grades in qrels.values() for document, grade in grades.items()]
    if not any(document in documents for document, _ in judged):
        raise InputError(f"none of the judged documents, such as {judged[0][0]!r}, is in the collection")
    return len({document for document, grade in judged if grade >= level and document not in documents})
