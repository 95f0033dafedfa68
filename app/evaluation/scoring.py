"""A run against qrels. As under `trec_eval -c`, a judged topic that the run lacks scores zero."""

import math
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from app.errors import InputError
from app.evaluation.measures import JudgedRanking, Measure
from app.formats.rankings import Qrels, Run

# Either side may have topics that the other lacks. Many on both sides mean that they number them differently.
_MANY_STRAY_TOPICS = 5
_LARGE_STRAY_SHARE = 0.2
_LISTED_TOPICS = 10


@dataclass(frozen=True)
class Evaluation:
    overall: dict[str, float]
    per_topic: dict[str, dict[str, float]]
    unjudged_topics: list[str]
    """Topics of the run that were left out, having no judgments."""


def evaluate(qrels: Qrels, run: Run, measures: Mapping[str, Measure], level: int = 1) -> Evaluation:
    """A document is relevant from the grade `level` up."""
    judged = judged_topics(qrels)
    check_topics_agree(run, judged)
    per_topic = {}
    for topic in judged:
        ranking = JudgedRanking(run.get(topic, []), qrels[topic], level)
        per_topic[topic] = {name: measure.compute(ranking) for name, measure in measures.items()}
    overall = {
        name: one.overall([values[name] for values in per_topic.values()]) for name, one in measures.items()
    }
    return Evaluation(overall, per_topic, in_order(run.keys() - judged))


def judged_topics(qrels: Qrels) -> list[str]:
    judged = in_order(topic for topic, grades in qrels.items() if max(grades.values()) >= 0)
    if not judged:
        raise InputError("the qrels judge nothing: every grade is negative")
    return judged


def check_topics_agree(topics: Collection[str], judged: Collection[str], other: str = "qrels") -> None:
    unjudged, absent = in_order(set(topics) - set(judged)), in_order(set(judged) - set(topics))
    many = max(_MANY_STRAY_TOPICS, _LARGE_STRAY_SHARE * min(len(topics), len(judged)))
    if topics and (len(unjudged) == len(topics) or min(len(unjudged), len(absent)) >= many):
        raise InputError(
            f"the topics and the {other} disagree on topic ids: {len(unjudged)} of {len(topics)} topics are "
            f"not in the {other} ({some_of(unjudged)}), and {len(absent)} of the {len(judged)} there are not "
            f"among the topics ({some_of(absent)}); do they number the topics differently?"
        )


def in_order(topics: Iterable[str]) -> list[str]:
    return sorted(topics, key=lambda topic: (len(topic) if topic.isdecimal() else math.inf, topic))


def some_of(topics: list[str]) -> str:
    return ", ".join(topics[:_LISTED_TOPICS]) + (", …" if len(topics) > _LISTED_TOPICS else "")
