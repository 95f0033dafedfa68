"""One topic of an experiment: the rankings side by side, and the forms behind them."""

from dataclasses import dataclass

from app.errors import NotFoundError
from app.evaluation.runs import PackedRankings, topic_query
from app.formats.document import Document
from app.formats.topics import Topic, topic_key
from app.reports.experiments import Experiment
from app.reports.report import View, choose_measure, choose_systems
from app.search.merges import Merge, merged_forms, words_of
from app.study.study import Study

SHOWN_HITS = 20


@dataclass(frozen=True)
class GradedHit:
    document: str
    """As runs and qrels spell it."""
    id: str | None
    title: str | None
    """Both are None if the collection no longer has the document."""
    grade: int | None


@dataclass(frozen=True)
class GradedRanking:
    system: str
    value: float
    total: int | None
    hits: list[GradedHit]


@dataclass(frozen=True)
class TopicDetail:
    topic: Topic
    measure: str
    top_grade: int
    relevant: int
    rankings: list[GradedRanking]
    merges: list[Merge]
    """In the collection as it is now."""


def topic_detail(study: Study, experiment: Experiment, topic_id: str, view: View) -> TopicDetail:
    results, key = experiment.results, topic_key(topic_id)
    if key not in results.qrels:
        raise NotFoundError("there is no topic {id}", id=topic_id)
    place, grades = list(results.qrels).index(key), results.qrels[key]
    topic, measure = results.topics[place], choose_measure(results, view)
    _, _, peers = choose_systems(results, view)
    scored = {one.system: one for one in results.systems}
    tops = {one: PackedRankings(experiment.packed_run(one.name))[key].ids[:SHOWN_HITS] for one in peers}
    documents = study.documents(set().union(*tops.values()))
    rankings = [
        GradedRanking(
            system=system.name,
            value=scored[system].scores[view.scale].per_topic[measure][place],
            total=hits[place] if (hits := scored[system].hits) else None,
            hits=[_graded(one, documents.get(one), grades.get(one, -1)) for one in top],
        )
        for system, top in tops.items()
    ]
    searchers = {
        one.normalizer: (one.searcher(study.snapshot), one.fields) for one in peers if one.normalizer
    }
    words = words_of(topic_query(searcher, topic, fields) for searcher, fields in searchers.values())
    merges = [
        merged_forms(study.snapshot, one.terms(), word) for word in words for one, _ in searchers.values()
    ]
    relevant = sum(grade >= results.levels[view.scale] for grade in grades.values())
    return TopicDetail(topic, measure, experiment.summary.basis.top_grade, relevant, rankings, merges)


def _graded(key: str, document: Document | None, grade: int) -> GradedHit:
    judged = grade if grade >= 0 else None
    return (
        GradedHit(key, document.id, document.heading, judged)
        if document
        else GradedHit(key, None, None, judged)
    )
