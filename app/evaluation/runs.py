"""Searching for each of many topics, and keeping the rankings."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, get_args

import msgspec
import zstandard

from app.errors import InputError
from app.formats.topics import Topic
from app.search.query import Query
from app.search.searcher import Ranking, Searcher

DEFAULT_DEPTH = 1000

TopicFields = Literal["title", "title+description", "all"]

_NO_HITS = Ranking(0, [], [])


def topic_query(searcher: Searcher, topic: Topic, fields: TopicFields) -> Query:
    try:
        return (
            searcher.parse(topic.boolean).tree
            if topic.boolean
            else searcher.plain_words(topic_text(topic, fields))
        )
    except InputError as error:
        raise InputError(f"topic {topic.id}: {error}") from None


def rank_topics(
    searcher: Searcher, topics: Sequence[Topic], fields: TopicFields, depth: int
) -> Iterator[tuple[Topic, Ranking]]:
    if not any(topic.boolean or topic_text(topic, fields) for topic in topics):
        raise InputError(f"no topic has a {fields}; choose other --fields")
    for topic in topics:
        yield topic, searcher.rank(topic_query(searcher, topic, fields), depth)


def pack_rankings(rankings: Mapping[str, Ranking]) -> bytes:
    return zstandard.compress(msgspec.msgpack.encode(rankings), level=1)


class PackedRankings:
    """One system's rankings by topic key. A ranking is decoded only when it is asked for."""

    def __init__(self, packed: bytes) -> None:
        self._coded = msgspec.msgpack.decode(zstandard.decompress(packed), type=dict[str, msgspec.Raw])

    def __getitem__(self, topic: str) -> Ranking:
        return msgspec.msgpack.decode(self._coded[topic], type=Ranking) if topic in self._coded else _NO_HITS


def topic_text(topic: Topic, fields: TopicFields) -> str:
    count = get_args(TopicFields).index(fields) + 1
    return " ".join([topic.title, topic.description, topic.narrative][:count]).strip()
