"""What a judge sees: one document beside its topic, and nothing of who found it or how others graded it."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

from app.evaluation.runs import topic_query
from app.formats.topics import Topic
from app.search.blend import AUTO
from app.search.highlighting import Highlighter, Span
from app.search.searcher import Searcher, SearchOptions
from app.search.terms import Terms
from app.study.history import Pair
from app.study.settings import read_settings
from app.study.study import Study, text_version
from app.study.topics import find_topic


@dataclass(frozen=True)
class Card:
    topic: Topic
    document: str
    title: str
    text: str
    title_highlights: list[Span]
    highlights: list[Span]
    date: datetime.date | None
    category: str | None
    text_version: str


def make_cards(study: Study, pairs: Sequence[Pair]) -> dict[Pair, Card]:
    """Of those documents that the collection still has.

    A word is highlighted if any normalizer matches it, so the highlights favour no normalizer's hits.
    """
    snapshot, settings = study.snapshot, read_settings(study)
    searcher = Searcher(snapshot, SearchOptions(AUTO, synonyms="off"))
    readings = [
        Terms(snapshot, snapshot.normalizer(name)) for name in snapshot.collection.manifest.normalizers
    ]
    topics = {key: find_topic(study, key) for key in {key for key, _ in pairs}}
    highlighters = {
        key: Highlighter(readings, topic_query(searcher, topic, settings.fields))
        for key, topic in topics.items()
    }
    numbers = {pair: number for pair in pairs if (number := study.number(pair[1])) is not None}
    cards = {}
    for (topic, key), stored in zip(numbers, snapshot.stored(list(numbers.values())), strict=True):
        document, (title, text) = stored.document, highlighters[topic].mark(stored)
        cards[topic, key] = Card(
            topic=topics[topic],
            document=key,
            title=document.title,
            text=document.text,
            title_highlights=title.highlights,
            highlights=text.highlights,
            date=document.date,
            category=document.category,
            text_version=text_version(document),
        )
    return cards


def grade_names(top_grade: int) -> list[str]:
    """The four are those of Korenius and others. An imported scale of another length has only numbers."""
    names = {1: ["Irrelevant", "Relevant"], 3: ["Irrelevant", "Marginal", "Fair", "High"]}
    return names.get(top_grade) or ["Irrelevant", *map(str, range(1, top_grade + 1))]
